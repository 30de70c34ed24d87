package io.pinotext.broker.reduce;

import static java.util.Objects.requireNonNull;

import io.pinotext.broker.report.Outcome;
import io.pinotext.broker.schema.SchemaHistory;
import io.pinotext.broker.schema.TableSchemas;
import io.pinotext.core.resolution.DecimalAggregations;
import io.pinotext.segment.history.ColumnHistory;
import io.pinotext.spi.widening.ResolutionReport;
import io.pinotext.spi.widening.SchemaFingerprint;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.pinot.common.datatable.DataTable;
import org.apache.pinot.common.metrics.BrokerMeter;
import org.apache.pinot.common.metrics.BrokerMetrics;
import org.apache.pinot.common.request.BrokerRequest;
import org.apache.pinot.common.request.PinotQuery;
import org.apache.pinot.common.request.QuerySource;
import org.apache.pinot.common.response.broker.BrokerResponseNative;
import org.apache.pinot.common.response.broker.QueryProcessingException;
import org.apache.pinot.core.query.aggregation.function.AggregationFunction;
import org.apache.pinot.core.query.request.context.QueryContext;
import org.apache.pinot.core.query.request.context.utils.QueryContextConverterUtils;
import org.apache.pinot.core.transport.ServerRoutingInstance;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.exception.QueryErrorCode;
import org.apache.pinot.spi.utils.builder.TableNameBuilder;
import org.jspecify.annotations.Nullable;

/**
 * One query's way through the broker's reduce: before it, responses are aligned; after it, the
 * answer says what was resolved.
 *
 * <p>Responses that differ are merged only where the answer is sure to be right, and otherwise the
 * query fails with the cause and no rows. Responses that Pinot can merge, but that differ from the
 * table, are converted where that is safe, and otherwise left to Pinot.
 */
public final class ResolvingReduce {
  private static final String TRACE_INFO = DataTable.MetadataKey.TRACE_INFO.getName();

  private final String table;
  private final ResolutionReport report = new ResolutionReport();
  private final Set<ServerRoutingInstance> withAgent = new HashSet<>();
  private @Nullable String refusal;

  ResolvingReduce(String tableName) {
    table = TableNameBuilder.extractRawTableName(tableName);
  }

  /** Aligns the responses in place, for {@code BrokerReduceService} to reduce. */
  public static ResolvingReduce before(
      BrokerRequest serverRequest, Map<ServerRoutingInstance, DataTable> responses) {
    QuerySource source = requireNonNull(serverRequest.getQuerySource());
    ResolvingReduce reduce = new ResolvingReduce(requireNonNull(source.getTableName()));
    responses.forEach(reduce::takeReport);
    PinotQuery query = requireNonNull(serverRequest.getPinotQuery());
    if (!query.isExplain()) {
      List<DataTable> aligned =
          reduce.align(
              responses.keySet(),
              responses.values(),
              Shape.of(query),
              query.getQueryOptions(),
              () -> QueryContextConverterUtils.getQueryContext(query));
      if (aligned != null) {
        Iterator<DataTable> next = aligned.iterator();
        responses.replaceAll((server, response) -> next.next());
      }
    }
    return reduce;
  }

  /** Moves a server's report out of its trace. */
  synchronized void takeReport(ServerRoutingInstance server, DataTable response) {
    Map<String, String> metadata = response.getMetadata();
    if (ResolutionReport.isIn(metadata.get(TRACE_INFO))) {
      withAgent.add(server);
      metadata.compute(TRACE_INFO, (key, trace) -> report.takeFrom(trace));
    }
  }

  /** What to reduce in place of each response, in the same order, or null to change nothing. */
  @Nullable List<DataTable> align(
      Collection<ServerRoutingInstance> senders,
      Collection<DataTable> responses,
      Shape shape,
      @Nullable Map<String, String> queryOptions,
      Supplier<QueryContext> query) {
    List<DataTable> withRows = new ArrayList<>(responses);
    withRows.removeIf(response -> !hasRows(response));
    SchemaHistory history = TableSchemas.of(table);
    if (withRows.isEmpty()) {
      return EmptyResponses.keepBest(responses, history == null ? null : history.latest(), shape);
    }
    if (Differences.among(withRows, shape)) {
      // Some server may have seen a change that came after this query was compiled.
      Schema latest = history == null ? null : history.latest();
      ColumnHistory columns = history == null ? ColumnHistory.UNKNOWN : history.columns();
      boolean someEmpty = withRows.size() < responses.size();
      Drift drift =
          new Drift(
              latest, columns, withAgent.containsAll(senders), report.resolvedColumns(), someEmpty);
      try {
        return replace(responses, new Alignment(query.get(), latest, drift, withRows));
      } catch (Unmergeable e) {
        return Differences.inColumns(withRows, shape)
                || Groups.mixStates(query.get(), withRows)
                || mixesStandIns(senders, query, latest)
            ? refuse(responses, e)
            : null;
      }
    }
    if (history == null) {
      return null;
    }
    Schema compiledFor =
        history.versionOf(
            queryOptions == null ? null : queryOptions.get(SchemaFingerprint.QUERY_OPTION));
    boolean mixesStandIns = mixesStandIns(senders, query, compiledFor);
    if (shape != Shape.STAR
        && !mixesStandIns
        && !Differences.from(compiledFor, withRows.get(0).getDataSchema(), shape)) {
      return null;
    }
    try {
      return replace(
          responses, new Alignment(query.get(), compiledFor, Drift.shownOnly(), withRows));
    } catch (Unmergeable e) {
      return mixesStandIns ? refuse(responses, e) : null;
    }
  }

  /**
   * Whether only some servers have made stand-ins for decimals. They look like an old DOUBLE
   * column's own values, and without the agent the query would have failed on those servers.
   */
  private boolean mixesStandIns(
      Collection<ServerRoutingInstance> senders,
      Supplier<QueryContext> query,
      @Nullable Schema schema) {
    if (schema == null || withAgent.isEmpty() || withAgent.containsAll(senders)) {
      return false;
    }
    AggregationFunction<?, ?>[] functions = query.get().getAggregationFunctions();
    return functions != null
        && Arrays.stream(functions)
            .anyMatch(function -> DecimalAggregations.takesStandIns(function, schema));
  }

  private List<DataTable> refuse(Collection<DataTable> responses, Unmergeable cause) {
    refusal = cause.reason();
    return responses.stream().map(DataTable::toMetadataOnlyDataTable).collect(Collectors.toList());
  }

  private List<DataTable> replace(Collection<DataTable> responses, Alignment alignment)
      throws Unmergeable {
    Iterator<DataTable> aligned = alignment.align().iterator();
    report.resolvedColumns().addAll(alignment.resolvedColumns());
    List<DataTable> replaced = new ArrayList<>(responses.size());
    responses.forEach(response -> replaced.add(hasRows(response) ? aligned.next() : response));
    return replaced;
  }

  static boolean hasRows(DataTable response) {
    return response.getDataSchema() != null && response.getNumberOfRows() > 0;
  }

  /** Tells the user, the metrics and the healer what happened. */
  public void after(BrokerResponseNative answer, BrokerMetrics metrics) {
    if (refusal != null) {
      answer.addException(
          new QueryProcessingException(
              QueryErrorCode.MERGE_RESPONSE,
              "Cannot merge the servers' responses for table "
                  + table
                  + ", whose columns or types differ: "
                  + refusal
                  + ". After a schema change, run the pinot-ext agent on every server, or"
                  + " rebuild the old segments."));
      metrics.addMeteredTableValue(table, BrokerMeter.RESPONSE_MERGE_EXCEPTIONS, 1);
    }
    Outcome.publish(table, report, refusal != null, "", answer.getTraceInfo(), metrics);
  }
}
