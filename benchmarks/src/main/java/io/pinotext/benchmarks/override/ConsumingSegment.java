package io.pinotext.benchmarks.override;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import org.apache.commons.io.FileUtils;
import org.apache.pinot.common.metadata.segment.SegmentZKMetadata;
import org.apache.pinot.common.metrics.ServerMetrics;
import org.apache.pinot.core.operator.blocks.results.AggregationResultsBlock;
import org.apache.pinot.core.plan.maker.InstancePlanMakerImplV2;
import org.apache.pinot.core.query.request.context.QueryContext;
import org.apache.pinot.core.query.request.context.utils.QueryContextConverterUtils;
import org.apache.pinot.segment.local.indexsegment.mutable.MutableSegmentImpl;
import org.apache.pinot.segment.local.io.writer.impl.DirectMemoryManager;
import org.apache.pinot.segment.local.realtime.converter.RealtimeSegmentConverter;
import org.apache.pinot.segment.local.realtime.impl.RealtimeSegmentConfig;
import org.apache.pinot.segment.local.realtime.impl.RealtimeSegmentStatsHistory;
import org.apache.pinot.segment.local.segment.index.loader.IndexLoadingConfig;
import org.apache.pinot.segment.spi.SegmentContext;
import org.apache.pinot.spi.config.table.SegmentZKPropsConfig;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.utils.JsonUtils;

/** An off-heap consuming segment of {@link Clicks}, built and committed as a server does it. */
final class ConsumingSegment implements AutoCloseable {
  static final String AGENT = "-javaagent:agent/target/pinot-ext-agent.jar";

  private static final String NAME = "clicks__0__0__20270101T0000Z";

  private final Path folder = Files.createTempDirectory("clicks");
  private final Schema schema = Schema.fromString(Clicks.schema("clicks"));
  private final DirectMemoryManager memory = new DirectMemoryManager(NAME, ServerMetrics.get());
  private final TableConfig config;
  private final MutableSegmentImpl segment;

  ConsumingSegment(boolean override, RealtimeSegmentStatsHistory history) throws Exception {
    config =
        JsonUtils.stringToObject(
            Clicks.table("clicks", override, "DefaultTenant", "{}"), TableConfig.class);
    segment =
        new MutableSegmentImpl(
            new RealtimeSegmentConfig.Builder(new IndexLoadingConfig(config, schema))
                .setTableNameWithType(config.getTableName())
                .setSegmentName(NAME)
                .setSchema(schema)
                .setCapacity(Clicks.ROWS)
                .setSegmentZKMetadata(new SegmentZKMetadata(NAME))
                .setOffHeap(true)
                .setMemoryManager(memory)
                .setStatsHistory(history)
                .setConsumerDir(folder.toString())
                .build(),
            null);
    if (override != (segment.getDataSource("userId").getInvertedIndex() != null)) {
      throw new IllegalStateException("The override has no effect: is the agent loaded?");
    }
  }

  /** What a server remembers of a table's earlier segments, to size the next one. Starts empty. */
  static RealtimeSegmentStatsHistory newHistory() throws Exception {
    File file = new File(FileUtils.getTempDirectory(), "clicks-history-" + UUID.randomUUID());
    file.deleteOnExit();
    return RealtimeSegmentStatsHistory.deserializeFrom(file);
  }

  void ingest(int users) throws IOException {
    GenericRow row = new GenericRow();
    for (int i = 0; i < Clicks.ROWS; i++) {
      row.putValues(Clicks.row(i, users));
      segment.index(row, null);
    }
  }

  QueryContext parse(String sql) {
    QueryContext query = QueryContextConverterUtils.getQueryContext(sql);
    query.setSchema(schema);
    return query;
  }

  /** Plans and runs a query that has one number for an answer. */
  double run(QueryContext query) {
    AggregationResultsBlock block =
        (AggregationResultsBlock)
            new InstancePlanMakerImplV2()
                .makeSegmentPlanNode(new SegmentContext(segment), query)
                .run()
                .nextBlock();
    return ((Number) block.getResults().get(0)).doubleValue();
  }

  void commit() throws Exception {
    SegmentZKPropsConfig offsets = new SegmentZKPropsConfig();
    offsets.setStartOffset("0");
    offsets.setEndOffset(String.valueOf(Clicks.ROWS));
    new RealtimeSegmentConverter(
            segment, offsets, folder.toString(), schema, config.getTableName(), config, NAME, false)
        .build(null, null);
  }

  long offHeapBytes() {
    return memory.getTotalAllocatedBytes();
  }

  @Override
  public void close() throws IOException {
    segment.destroy();
    FileUtils.deleteDirectory(folder.toFile());
  }
}
