package io.pinotext.core.resolution;

import static java.util.stream.Collectors.toList;

import io.pinotext.segment.resolution.SegmentColumns;
import io.pinotext.segment.resolution.SegmentDrift;
import io.pinotext.segment.resolution.SegmentView;
import io.pinotext.segment.resolution.Segments;
import io.pinotext.segment.resolution.TableSchema;
import io.pinotext.spi.widening.ResolutionReport;
import io.pinotext.spi.widening.SchemaFingerprint;
import io.pinotext.spi.widening.TypeChange;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.pinot.core.plan.maker.InstancePlanMakerImplV2;
import org.apache.pinot.core.query.request.context.QueryContext;
import org.apache.pinot.segment.local.data.manager.SegmentDataManager;
import org.apache.pinot.segment.local.data.manager.TableDataManager;
import org.apache.pinot.segment.spi.ImmutableSegment;
import org.apache.pinot.segment.spi.IndexSegment;
import org.apache.pinot.spi.data.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Runs before a query's segments are pruned. It makes sure that the query has the table's current
 * schema, compares the segments with it, and notes what the response should say.
 */
public final class QueryResolution {
  /** The functions that fail on a raw column, as a query prints them. */
  private static final Pattern NEEDS_DICTIONARY =
      Pattern.compile("(funnel_?count|map_?value|cpc_?sketch)\\(");

  private final TableDataManager table;
  private final List<IndexSegment> segments;
  private final QueryContext query;
  private final CachedSchema cache;
  private final @Nullable String brokerFingerprint;
  private final List<Drifted> drifted = new ArrayList<>();
  private final boolean runsUnderOwnSchema;
  private TableSchema schema;

  private QueryResolution(TableDataManager table, List<IndexSegment> segments, QueryContext query) {
    this.table = table;
    this.segments = segments;
    this.query = query;
    this.cache = CachedSchema.of(table);
    this.brokerFingerprint = query.getQueryOptions().get(SchemaFingerprint.QUERY_OPTION);
    this.schema = cache.current(table);
    // A subquery comes with no schema, and a logical table's query with that of its first table.
    Schema given = query.getSchema();
    this.runsUnderOwnSchema =
        given == null || Objects.equals(given.getSchemaName(), schema.schema().getSchemaName());
  }

  public static void prepare(
      TableDataManager table, List<IndexSegment> segments, QueryContext query) {
    new QueryResolution(table, segments, query).prepare();
  }

  /** The schema that the server has cached for the table. */
  public static TableSchema schemaOf(TableDataManager table) {
    return CachedSchema.of(table).current(table);
  }

  /** Notes the shape of a segment that is about to join the table. */
  public static void register(TableDataManager table, SegmentDataManager joining) {
    (joining.hasMultiSegments() ? joining.getSegments() : List.of(joining.getSegment()))
        .forEach(CachedSchema.of(table).shapes()::add);
  }

  private void prepare() {
    if (brokerFingerprint == null) {
      compareSegments();
      String doubt = reasonToDoubtSchema();
      if (doubt != null && refresh(doubt)) {
        compareSegments();
      }
    } else {
      followBroker(brokerFingerprint);
    }
    if (runsUnderOwnSchema) {
      query.setSchema(needsDictionaries() ? schema.schemaNeedingDictionaries() : schema.schema());
      DecimalAggregations.adapt(query, schema.schema());
    }
    if (!drifted.isEmpty()) {
      report();
      useTimestampIndexes();
    }
  }

  /** A rebuilt table would, and DATETRUNC has another type where it does. */
  private void useTimestampIndexes() {
    if (runsUnderOwnSchema) {
      InstancePlanMakerImplV2.rewriteQueryContextWithHints(
          query, SegmentView.of(drifted.get(0).segment, schema.schema(), null));
    }
  }

  private boolean needsDictionaries() {
    return drifted.stream()
            .anyMatch(segment -> segment.drift.mayMergeValuesOfAny(query.getColumns()))
        && NEEDS_DICTIONARY.matcher(query.toString()).find();
  }

  /** All servers should answer under one schema, or sketches and filters would mix two types. */
  private void followBroker(String fingerprint) {
    if (!fingerprint.equals(schema.fingerprint())) {
      refresh("the broker has " + fingerprint);
    }
    TableSchema latest = schema;
    TableSchema earlier =
        fingerprint.equals(latest.fingerprint()) ? null : cache.earlier(fingerprint);
    if (earlier != null) {
      schema = earlier;
      compareSegments();
      if (reasonToDoubtSchema() == null) {
        return;
      }
      schema = latest;
    }
    compareSegments();
  }

  /** Returns whether the schema turned out to have changed. */
  private boolean refresh(String reason) {
    TableSchema before = schema;
    schema = cache.refresh(table, before.fingerprint() + " while " + reason);
    return schema != before;
  }

  private void compareSegments() {
    drifted.clear();
    if (runsUnderOwnSchema && cache.shapes().allAgreeWith(schema)) {
      return;
    }
    for (IndexSegment segment : segments) {
      SegmentColumns columns = Segments.columnsOf(segment);
      SegmentDrift drift = columns == null ? null : columns.compareWith(schema);
      if (drift != null && !drift.isNone()) {
        drifted.add(new Drifted(segment, drift));
      }
    }
  }

  /** What shows that the query or a segment is newer than the schema, if anything does. */
  private @Nullable String reasonToDoubtSchema() {
    Schema current = schema.schema();
    for (String column : query.getColumns()) {
      if (!column.startsWith("$") && !column.equals("*") && !current.hasColumn(column)) {
        return "a query names " + column;
      }
    }
    boolean selectsAll = StarExpansion.selectsAll(query);
    Collection<String> columns = queriedColumns();
    for (Drifted segment : drifted) {
      if (selectsAll && segment.drift.hasUndeclaredColumns()) {
        return "a segment has more columns";
      }
      for (String column : columns) {
        TypeChange change = segment.drift.changeOf(column);
        if (change != null && !change.isCompatible()) {
          return "a segment has " + column + " as " + TypeChange.typeOf(change.stored());
        }
      }
    }
    return null;
  }

  private Collection<String> queriedColumns() {
    return StarExpansion.selectsAll(query)
        ? schema.columns().keySet().stream()
            .filter(column -> !column.startsWith("$"))
            .collect(toList())
        : query.getColumns();
  }

  private void report() {
    ResolutionReport report = Reports.of(query);
    for (String column : queriedColumns()) {
      if (drifted.stream().anyMatch(segment -> segment.drift.lacks(column))) {
        report.resolvedColumns().add(column);
        if (schema.derives(column)) {
          report.underivedColumns().add(column);
        }
      } else if (drifted.stream().anyMatch(segment -> segment.drift.changeOf(column) != null)) {
        report.resolvedColumns().add(column);
      }
    }
    reportReloadable(report);
  }

  private void reportReloadable(ResolutionReport report) {
    Set<String> columns = report.resolvedColumns();
    drifted.stream()
        .filter(each -> each.segment instanceof ImmutableSegment)
        .filter(each -> each.drift.lacksAny(columns))
        .limit(ResolutionReport.SEGMENT_LIMIT)
        .forEach(each -> report.addReloadable(table.getTableName(), each.segment.getSegmentName()));
  }

  private static final class Drifted {
    final IndexSegment segment;
    final SegmentDrift drift;

    Drifted(IndexSegment segment, SegmentDrift drift) {
      this.segment = segment;
      this.drift = drift;
    }
  }
}
