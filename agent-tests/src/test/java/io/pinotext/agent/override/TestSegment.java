package io.pinotext.agent.override;

import io.pinotext.agent.PinotVersions;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.pinot.common.metadata.segment.SegmentZKMetadata;
import org.apache.pinot.common.metrics.ServerMetrics;
import org.apache.pinot.core.operator.blocks.results.BaseResultsBlock;
import org.apache.pinot.core.plan.maker.InstancePlanMakerImplV2;
import org.apache.pinot.core.query.request.context.QueryContext;
import org.apache.pinot.core.query.request.context.utils.QueryContextConverterUtils;
import org.apache.pinot.segment.local.indexsegment.mutable.MutableSegmentImpl;
import org.apache.pinot.segment.local.io.writer.impl.DirectMemoryManager;
import org.apache.pinot.segment.local.realtime.converter.RealtimeSegmentConverter;
import org.apache.pinot.segment.local.realtime.impl.RealtimeSegmentConfig;
import org.apache.pinot.segment.local.segment.creator.TransformPipeline;
import org.apache.pinot.segment.local.segment.index.loader.IndexLoadingConfig;
import org.apache.pinot.segment.local.upsert.ConcurrentMapPartitionUpsertMetadataManager;
import org.apache.pinot.segment.local.upsert.PartialUpsertHandler;
import org.apache.pinot.segment.local.upsert.PartitionUpsertMetadataManager;
import org.apache.pinot.segment.local.upsert.UpsertContext;
import org.apache.pinot.segment.spi.ColumnMetadata;
import org.apache.pinot.segment.spi.IndexSegment;
import org.apache.pinot.segment.spi.SegmentContext;
import org.apache.pinot.segment.spi.datasource.DataSource;
import org.apache.pinot.segment.spi.index.metadata.SegmentMetadataImpl;
import org.apache.pinot.spi.config.table.IndexingConfig;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.config.table.UpsertConfig;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.utils.IngestionConfigUtils;

/** A consuming segment, set up, fed, queried and committed with the calls that a server makes. */
final class TestSegment implements AutoCloseable {
  static final String NAME = "events__0__0__20270101T0000Z";

  private static final long START_TIME = 1_700_000_000_000L;

  private final Path folder = Files.createTempDirectory("consuming");
  private final Schema schema;
  private final TableConfig config;
  private final MutableSegmentImpl segment;
  private final TransformPipeline pipeline;
  private int rows;

  TestSegment(TestTable table) throws Exception {
    this(table.config(), table.schema(), true);
  }

  TestSegment(TableConfig config, Schema schema, boolean offHeap) throws Exception {
    this.config = config;
    this.schema = schema;
    IndexingConfig indexing = config.getIndexingConfig();
    RealtimeSegmentConfig.Builder builder =
        new RealtimeSegmentConfig.Builder(new IndexLoadingConfig(config, schema))
            .setTableNameWithType(config.getTableName())
            .setSegmentName(NAME)
            .setStreamName("events")
            .setSchema(schema)
            .setTimeColumnName("ts")
            .setCapacity(1000)
            .setAvgNumMultiValues(2)
            .setSegmentZKMetadata(new SegmentZKMetadata(NAME))
            .setOffHeap(offHeap)
            .setMemoryManager(new DirectMemoryManager(NAME, ServerMetrics.get()))
            .setStatsHistory(PinotVersions.statsHistory(folder.resolve("history").toFile()))
            .setAggregateMetrics(indexing.isAggregateMetrics())
            .setIngestionAggregationConfigs(IngestionConfigUtils.getAggregationConfigs(config))
            .setDefaultNullHandlingEnabled(indexing.isNullHandlingEnabled())
            .setConsumerDir(Files.createDirectory(folder.resolve("consumers")).toString());
    if (config.isUpsertEnabled()) {
      builder.setPartitionUpsertMetadataManager(upserts());
    }
    segment = new MutableSegmentImpl(builder.build(), null);
    pipeline = new TransformPipeline(config, schema);
  }

  private PartitionUpsertMetadataManager upserts() {
    UpsertConfig upsert = config.getUpsertConfig();
    UpsertContext.Builder context =
        new UpsertContext.Builder()
            .setTableConfig(config)
            .setSchema(schema)
            .setPrimaryKeyColumns(List.of("k"))
            .setComparisonColumns(List.of("ts"))
            .setTableIndexDir(folder.toFile());
    if (upsert.getMode() == UpsertConfig.Mode.PARTIAL) {
      context.setPartialUpsertHandler(new PartialUpsertHandler(schema, List.of("ts"), upsert));
    }
    return new ConcurrentMapPartitionUpsertMetadataManager(
        config.getTableName(), 0, context.build());
  }

  /** Ingests a row. Unless it says otherwise, its key and time are those of no other row. */
  void add(Map<String, ?> values) throws Exception {
    GenericRow row = new GenericRow();
    row.putValue("k", rows);
    row.putValue("ts", START_TIME + rows++);
    values.forEach(row::putValue);
    for (GenericRow transformed : pipeline.processRow(row).getTransformedRows()) {
      PinotVersions.index(segment, transformed);
    }
  }

  /** Ingests one row for each of these values of column {@code c}. */
  TestSegment addValues(Object... values) throws Exception {
    for (Object value : values) {
      add(Map.of("c", value));
    }
    return this;
  }

  DataSource column(String name) {
    return segment.getDataSource(name);
  }

  int rowCount() {
    return segment.getNumDocsIndexed();
  }

  List<List<Object>> query(String sql) {
    return query(segment, sql);
  }

  List<List<Object>> query(IndexSegment target, String sql) {
    QueryContext query = QueryContextConverterUtils.getQueryContext(sql);
    query.setSchema(schema);
    query.setEndTimeMs(Long.MAX_VALUE);
    BaseResultsBlock block =
        (BaseResultsBlock)
            new InstancePlanMakerImplV2()
                .makeSegmentPlanNode(new SegmentContext(target), query)
                .run()
                .nextBlock();
    return block.getRows().stream().map(Arrays::asList).toList();
  }

  Path commit() throws Exception {
    return commitAs(config);
  }

  /** Commits under another table config, which is what an override with no rules amounts to. */
  Path commitAs(TableConfig persisted) throws Exception {
    Path output = folder.resolve("committed");
    new RealtimeSegmentConverter(
            segment,
            null,
            output.toString(),
            schema,
            persisted.getTableName(),
            persisted,
            NAME,
            persisted.getIndexingConfig().isNullHandlingEnabled())
        .build(null, null);
    return output.resolve(NAME);
  }

  /** Every file of a committed segment but the one that holds its creation time. */
  static Map<String, String> contents(Path committed) throws IOException {
    Map<String, String> contents = new TreeMap<>();
    try (Stream<Path> files = Files.walk(committed)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        contents.put(
            committed.relativize(file).toString(),
            Files.readString(file, StandardCharsets.ISO_8859_1));
      }
    }
    contents.remove("v3/creation.meta");
    return contents;
  }

  static ColumnMetadata metadata(Path committed, String column) throws Exception {
    return new SegmentMetadataImpl(committed.toFile()).getColumnMetadataFor(column);
  }

  @Override
  public void close() throws IOException {
    segment.destroy();
    FileUtils.deleteDirectory(folder.toFile());
  }
}
