package io.pinotext.agent.resolution;

import io.pinotext.agent.PinotVersions;
import io.pinotext.core.resolution.QueryResolution;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.tuple.Pair;
import org.apache.pinot.common.metadata.segment.SegmentZKMetadata;
import org.apache.pinot.common.metrics.ServerMetrics;
import org.apache.pinot.core.data.manager.offline.OfflineTableDataManager;
import org.apache.pinot.segment.local.data.manager.SegmentDataManager;
import org.apache.pinot.segment.local.indexsegment.immutable.ImmutableSegmentLoader;
import org.apache.pinot.segment.local.indexsegment.mutable.MutableSegmentImpl;
import org.apache.pinot.segment.local.io.writer.impl.DirectMemoryManager;
import org.apache.pinot.segment.local.realtime.impl.RealtimeSegmentConfig;
import org.apache.pinot.segment.local.segment.creator.TransformPipeline;
import org.apache.pinot.segment.local.segment.creator.impl.SegmentIndexCreationDriverImpl;
import org.apache.pinot.segment.local.segment.index.loader.IndexLoadingConfig;
import org.apache.pinot.segment.local.segment.readers.GenericRowRecordReader;
import org.apache.pinot.segment.local.upsert.ConcurrentMapPartitionUpsertMetadataManager;
import org.apache.pinot.segment.local.upsert.PartitionUpsertMetadataManager;
import org.apache.pinot.segment.local.upsert.UpsertContext;
import org.apache.pinot.segment.spi.ImmutableSegment;
import org.apache.pinot.segment.spi.IndexSegment;
import org.apache.pinot.segment.spi.SegmentContext;
import org.apache.pinot.segment.spi.creator.SegmentGeneratorConfig;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.utils.TimestampIndexUtils;

/**
 * A server's table with real segments. In place of ZooKeeper it has a published schema, which
 * queries see only once the table has fetched it.
 */
final class TestTable extends OfflineTableDataManager implements AutoCloseable {
  static final String NAME = "t_OFFLINE";

  final AtomicInteger fetches = new AtomicInteger();

  private final File folder = Files.createTempDirectory("resolution").toFile();
  private final List<String> segmentNames = new ArrayList<>();
  private volatile Pair<TableConfig, Schema> published;
  private PartitionUpsertMetadataManager upserts;

  TestTable(TableConfig config, Schema schema) throws IOException {
    _tableNameWithType = NAME;
    published = Pair.of(config, schema);
    _cachedTableConfigAndSchema = published;
  }

  /** From now on, the row with the largest {@code id} stands for its {@code key}. */
  void enableUpsert() {
    UpsertContext context =
        new UpsertContext.Builder()
            .setTableConfig(published.getLeft())
            .setSchema(schema())
            .setPrimaryKeyColumns(List.of("key"))
            .setComparisonColumns(List.of("id"))
            .setTableIndexDir(folder)
            .build();
    upserts = new ConcurrentMapPartitionUpsertMetadataManager(NAME, 0, context);
  }

  /** Changes the schema without telling the server. */
  void publish(TableConfig config, Schema schema) {
    published = Pair.of(config, schema);
  }

  /** Changes the schema, and tells the server. */
  void change(TableConfig config, Schema schema) {
    TimestampIndexUtils.applyTimestampIndex(config, schema);
    publish(config, schema);
    _cachedTableConfigAndSchema = published;
  }

  Schema schema() {
    return published.getRight();
  }

  List<String> segmentNames() {
    return segmentNames;
  }

  @Override
  public IndexLoadingConfig fetchIndexLoadingConfig() {
    fetches.incrementAndGet();
    _cachedTableConfigAndSchema = published;
    return loadingConfig();
  }

  private IndexLoadingConfig loadingConfig() {
    return new IndexLoadingConfig(published.getLeft(), schema());
  }

  @Override
  public List<SegmentContext> getSegmentContexts(
      List<IndexSegment> segments, Map<String, String> options) {
    List<SegmentContext> contexts = new ArrayList<>();
    for (IndexSegment segment : segments) {
      SegmentContext context = new SegmentContext(segment);
      if (upserts != null) {
        context.setQueryableDocIdsSnapshot(segment.getValidDocIds().getMutableRoaringBitmap());
      }
      contexts.add(context);
    }
    return contexts;
  }

  /** Builds an immutable segment under the published schema. */
  void addSegment(List<Map<String, Object>> rows) throws Exception {
    String name = "segment" + segmentNames.size();
    SegmentGeneratorConfig config = new SegmentGeneratorConfig(published.getLeft(), schema());
    config.setOutDir(folder.getPath());
    config.setSegmentName(name);
    SegmentIndexCreationDriverImpl driver = new SegmentIndexCreationDriverImpl();
    driver.init(config, new GenericRowRecordReader(rows.stream().map(TestTable::row).toList()));
    driver.build();
    ImmutableSegment segment = load(name);
    if (upserts != null) {
      upserts.addSegment(segment);
    }
    segmentNames.add(name);
  }

  /** Reloads the segments, all immutable, under the published schema. */
  void reloadAll() throws Exception {
    for (String name : segmentNames) {
      _segmentDataManagerMap.get(name).getSegment().destroy();
      load(name);
    }
  }

  private ImmutableSegment load(String name) throws Exception {
    ImmutableSegment segment = ImmutableSegmentLoader.load(new File(folder, name), loadingConfig());
    hold(name, segment);
    return segment;
  }

  /** Starts a consuming segment under the published schema. */
  Consumer startConsuming() throws Exception {
    String name = "t__0__" + segmentNames.size() + "__20270101T0000Z";
    TableConfig config = published.getLeft();
    MutableSegmentImpl segment =
        new MutableSegmentImpl(
            new RealtimeSegmentConfig.Builder(loadingConfig())
                .setTableNameWithType(NAME)
                .setSegmentName(name)
                .setStreamName("t")
                .setSchema(schema())
                .setCapacity(5000)
                .setAvgNumMultiValues(2)
                .setSegmentZKMetadata(new SegmentZKMetadata(name))
                .setMemoryManager(new DirectMemoryManager(name, ServerMetrics.get()))
                .setStatsHistory(PinotVersions.statsHistory(new File(folder, name)))
                .setDefaultNullHandlingEnabled(config.getIndexingConfig().isNullHandlingEnabled())
                .setPartitionUpsertMetadataManager(upserts)
                .setConsumerDir(folder.getPath())
                .build(),
            null);
    hold(name, segment);
    segmentNames.add(name);
    TransformPipeline pipeline = new TransformPipeline(config, schema());
    return rows -> {
      for (Map<String, Object> values : rows) {
        PinotVersions.index(segment, pipeline.processRow(row(values)).getTransformedRows().get(0));
      }
    };
  }

  /** Pinot's registerSegment needs a Guava cache, which a test cannot name once it is relocated. */
  private void hold(String name, IndexSegment segment) {
    Held held = new Held(segment);
    QueryResolution.register(this, held);
    _segmentDataManagerMap.put(name, held);
  }

  private static GenericRow row(Map<String, Object> values) {
    GenericRow row = new GenericRow();
    values.forEach(row::putValue);
    return row;
  }

  @Override
  public void close() throws IOException {
    if (upserts != null) {
      upserts.stop();
    }
    _segmentDataManagerMap.values().forEach(held -> held.getSegment().destroy());
    FileUtils.deleteDirectory(folder);
  }

  interface Consumer {
    void consume(List<Map<String, Object>> rows) throws Exception;
  }

  private static final class Held extends SegmentDataManager {
    private final IndexSegment segment;

    Held(IndexSegment segment) {
      this.segment = segment;
    }

    @Override
    public String getSegmentName() {
      return segment.getSegmentName();
    }

    @Override
    public IndexSegment getSegment() {
      return segment;
    }

    @Override
    public void doOffload() {}

    @Override
    protected void doDestroy() {}
  }
}
