package io.pinotext.sandbox.server;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.Lock;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.function.FailableConsumer;
import org.apache.helix.HelixManager;
import org.apache.helix.store.zk.ZkHelixPropertyStore;
import org.apache.helix.zookeeper.datamodel.ZNRecord;
import org.apache.pinot.common.metadata.ZKMetadataProvider;
import org.apache.pinot.common.metrics.ServerMetrics;
import org.apache.pinot.core.data.manager.InstanceDataManager;
import org.apache.pinot.core.data.manager.LogicalTableContext;
import org.apache.pinot.core.data.manager.provider.DefaultTableDataManagerProvider;
import org.apache.pinot.core.data.manager.provider.TableDataManagerProvider;
import org.apache.pinot.core.data.manager.realtime.RealtimeSegmentDataManager;
import org.apache.pinot.core.data.manager.realtime.SegmentUploader;
import org.apache.pinot.segment.local.data.manager.SegmentDataManager;
import org.apache.pinot.segment.local.data.manager.TableDataManager;
import org.apache.pinot.segment.local.utils.SegmentLocks;
import org.apache.pinot.segment.local.utils.SegmentOperationsThrottlerSet;
import org.apache.pinot.segment.local.utils.SegmentReloadSemaphore;
import org.apache.pinot.segment.local.utils.ServerReloadJobStatusCache;
import org.apache.pinot.segment.spi.SegmentMetadata;
import org.apache.pinot.spi.config.instance.InstanceDataManagerConfig;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.env.PinotConfiguration;
import org.apache.pinot.spi.utils.TimestampIndexUtils;
import org.jspecify.annotations.Nullable;

/** The tables of one server, each run by Pinot's own data manager. */
final class Tables implements InstanceDataManager {
  private final Map<String, TableDataManager> tables = new ConcurrentHashMap<>();
  private final TableDataManagerProvider provider = new DefaultTableDataManagerProvider();
  private final SegmentLocks locks = new SegmentLocks();
  private final SegmentReloadSemaphore reloadPermit = new SegmentReloadSemaphore(1);
  private final ExecutorService reloader = Executors.newSingleThreadExecutor();
  private final InstanceDataManagerConfig settings;
  private final HelixManager helix;
  private final ServerReloadJobStatusCache reloadJobs;
  private volatile boolean serving;

  Tables(PinotConfiguration config, HelixManager helix) throws IOException {
    this.helix = helix;
    settings = DataSettings.of(config);
    reloadJobs = new ServerReloadJobStatusCache(settings.getInstanceId());
    Files.createDirectories(Path.of(settings.getInstanceDataDir()));
    Files.createDirectories(Path.of(settings.getInstanceSegmentTarDir()));
    provider.init(settings, helix, locks, null, reloadJobs);
  }

  /** Marks the end of the initial load. */
  @Override
  public void start() {
    serving = true;
  }

  @Override
  public void shutDown() {
    tables.values().forEach(TableDataManager::shutDown);
  }

  @Override
  public void addOnlineSegment(String table, String segment) throws Exception {
    tables.computeIfAbsent(table, this::open).addOnlineSegment(segment);
  }

  @Override
  public void addConsumingSegment(String table, String segment) throws Exception {
    tables.computeIfAbsent(table, this::open).addConsumingSegment(segment);
  }

  @Override
  public void replaceSegment(String table, String segment) throws Exception {
    ifOpen(table, manager -> manager.replaceSegment(segment));
  }

  @Override
  public void offloadSegment(String table, String segment) throws Exception {
    ifOpen(table, manager -> manager.offloadSegment(segment));
  }

  @Override
  public void deleteSegment(String table, String segment) throws Exception {
    Lock lock = locks.getLock(table, segment);
    lock.lock();
    try {
      TableDataManager manager = tables.get(table);
      if (manager != null && manager.hasSegment(segment)) {
        manager.offloadSegment(segment);
      }
      FileUtils.deleteQuietly(getSegmentDataDirectory(table, segment));
    } finally {
      lock.unlock();
    }
  }

  @Override
  public void deleteTable(String table, long deletionTimeMs) {
    TableDataManager manager = tables.remove(table);
    if (manager != null) {
      manager.setDeleted(true);
      manager.shutDown();
    }
  }

  @Override
  public void reloadSegment(String table, String segment, boolean download, String job)
      throws Exception {
    reloadSegments(table, List.of(segment), download, job);
  }

  @Override
  public void reloadSegments(String table, List<String> segments, boolean download, String job)
      throws Exception {
    ifOpen(table, manager -> manager.reloadSegments(segments, download, job));
  }

  @Override
  public void reloadAllSegments(String table, boolean download, String job) throws Exception {
    ifOpen(table, manager -> manager.reloadAllSegments(download, job));
  }

  @Override
  public void forceCommit(String table, Set<String> segments) {
    forEachSegment(
        table,
        segment -> {
          if (segment instanceof RealtimeSegmentDataManager consuming
              && segments.contains(segment.getSegmentName())) {
            consuming.forceCommit();
          }
        });
  }

  @Override
  public Set<String> getAllTables() {
    return tables.keySet();
  }

  @Override
  public @Nullable TableDataManager getTableDataManager(String table) {
    return tables.get(table);
  }

  @Override
  public @Nullable SegmentMetadata getSegmentMetadata(String table, String segment) {
    return getAllSegmentsMetadata(table).stream()
        .filter(metadata -> metadata.getName().equals(segment))
        .findAny()
        .orElse(null);
  }

  @Override
  public List<SegmentMetadata> getAllSegmentsMetadata(String table) {
    return mapSegments(table, segment -> segment.getSegment().getSegmentMetadata());
  }

  @Override
  public String getInstanceId() {
    return settings.getInstanceId();
  }

  @Override
  public String getInstanceDataDir() {
    return settings.getInstanceDataDir();
  }

  @Override
  public File getSegmentDataDirectory(String table, String segment) {
    return Path.of(getInstanceDataDir(), table, segment).toFile();
  }

  @Override
  public String getSegmentFileDirectory() {
    return settings.getInstanceSegmentTarDir();
  }

  @Override
  public int getMaxParallelRefreshThreads() {
    return 1;
  }

  @Override
  public boolean isAsyncSegmentRefreshEnabled() {
    return false;
  }

  @Override
  public ZkHelixPropertyStore<ZNRecord> getPropertyStore() {
    return helix.getHelixPropertyStore();
  }

  @Override
  public LogicalTableContext getLogicalTableContext(String logicalTable) {
    throw new UnsupportedOperationException("Logical tables need --pinot-home");
  }

  // Only the stock server module calls the remaining four.

  @Override
  public void init(
      PinotConfiguration config,
      HelixManager manager,
      ServerMetrics metrics,
      @Nullable SegmentOperationsThrottlerSet throttlers,
      ServerReloadJobStatusCache jobs) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void setSupplierOfIsServerReadyToServeQueries(BooleanSupplier ready) {
    throw new UnsupportedOperationException();
  }

  @Override
  public SegmentUploader getSegmentUploader() {
    throw new UnsupportedOperationException();
  }

  @Override
  public List<File> getConsumerDirPaths() {
    throw new UnsupportedOperationException();
  }

  /** A message may arrive for a table of which this server has never held a segment. */
  void ifOpen(String table, FailableConsumer<TableDataManager, Exception> action) throws Exception {
    TableDataManager manager = tables.get(table);
    if (manager != null) {
      action.accept(manager);
    }
  }

  /** Runs the action on each segment of a table, while none can be unloaded. */
  void forEachSegment(String table, Consumer<SegmentDataManager> action) {
    TableDataManager manager = tables.get(table);
    if (manager == null) {
      return;
    }
    List<SegmentDataManager> segments = manager.acquireAllSegments();
    try {
      segments.forEach(action);
    } finally {
      segments.forEach(manager::releaseSegment);
    }
  }

  <T> List<T> mapSegments(String table, Function<SegmentDataManager, T> function) {
    List<T> results = new ArrayList<>();
    forEachSegment(table, segment -> results.add(function.apply(segment)));
    return results;
  }

  private TableDataManager open(String table) {
    TableConfig config =
        Objects.requireNonNull(ZKMetadataProvider.getTableConfig(getPropertyStore(), table), table);
    Schema schema =
        Objects.requireNonNull(ZKMetadataProvider.getTableSchema(getPropertyStore(), table), table);
    TimestampIndexUtils.applyTimestampIndex(config, schema);
    TableDataManager manager =
        provider.getTableDataManager(
            config, schema, reloadPermit, reloader, null, null, () -> serving, false, reloadJobs);
    manager.start();
    return manager;
  }
}
