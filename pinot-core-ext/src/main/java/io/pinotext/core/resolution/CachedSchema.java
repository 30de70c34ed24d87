package io.pinotext.core.resolution;

import io.pinotext.segment.resolution.TableSchema;
import io.pinotext.segment.resolution.TableShapes;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.commons.lang3.concurrent.BasicThreadFactory;
import org.apache.commons.lang3.tuple.Pair;
import org.apache.pinot.segment.local.data.manager.TableDataManager;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.Schema;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The schema that a server has cached for one table, and its refresh when a query shows it old. */
final class CachedSchema {
  private static final Logger LOGGER = LoggerFactory.getLogger(CachedSchema.class);

  /** How long a refresh that did not help stands for the next queries with the same reason. */
  private static final long REFRESH_INTERVAL_NANOS = TimeUnit.SECONDS.toNanos(1);

  /** How long queries wait for ZooKeeper. They need it for nothing else, so then they go on. */
  private static final long REFRESH_WAIT_NANOS = TimeUnit.SECONDS.toNanos(2);

  private static final int REMEMBERED_VERSIONS = 4;

  private static final Map<TableDataManager, CachedSchema> TABLES =
      Collections.synchronizedMap(new WeakHashMap<>());

  private static final ExecutorService READER =
      Executors.newSingleThreadExecutor(
          new BasicThreadFactory.Builder()
              .namingPattern("pinot-ext-schema-refresh")
              .daemon(true)
              .build());

  private final Map<String, Refresh> refreshesByReason = new HashMap<>();
  private final Deque<TableSchema> versions = new ArrayDeque<>();
  private final TableShapes shapes = new TableShapes();
  private volatile @Nullable TableSchema latest;

  static CachedSchema of(TableDataManager table) {
    return TABLES.computeIfAbsent(table, absent -> new CachedSchema());
  }

  TableShapes shapes() {
    return shapes;
  }

  TableSchema current(TableDataManager table) {
    Pair<TableConfig, Schema> cached = table.getCachedTableConfigAndSchema();
    TableSchema previous = latest;
    TableSchema current = TableSchema.of(cached.getRight(), cached.getLeft(), previous);
    if (current != previous) {
      remember(current);
    }
    return current;
  }

  private synchronized void remember(TableSchema version) {
    latest = version;
    versions.removeIf(old -> old.fingerprint().equals(version.fingerprint()));
    versions.addFirst(version);
    if (versions.size() > REMEMBERED_VERSIONS) {
      versions.removeLast();
    }
  }

  /** A recent version of the schema, for a broker that has not yet seen the latest. */
  synchronized @Nullable TableSchema earlier(String fingerprint) {
    return versions.stream()
        .filter(version -> version.fingerprint().equals(fingerprint))
        .findAny()
        .orElse(null);
  }

  /** Reads the schema again. Queries that give the same reason share one read. */
  TableSchema refresh(TableDataManager table, String reason) {
    Refresh refresh = start(table, reason);
    try {
      long left = refresh.startNanos + REFRESH_WAIT_NANOS - System.nanoTime();
      refresh.done.get(Math.max(0, left), TimeUnit.NANOSECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (ExecutionException | TimeoutException e) {
      LOGGER.debug("Answering from the cached schema of {}", table.getTableName(), e);
    }
    return current(table);
  }

  private synchronized Refresh start(TableDataManager table, String reason) {
    long now = System.nanoTime();
    refreshesByReason
        .values()
        .removeIf(old -> old.done.isDone() && now - old.startNanos > REFRESH_INTERVAL_NANOS);
    return refreshesByReason.computeIfAbsent(
        reason, absent -> new Refresh(READER.submit(() -> read(table)), now));
  }

  private static void read(TableDataManager table) {
    try {
      table.fetchIndexLoadingConfig();
    } catch (RuntimeException e) {
      LOGGER.warn("Cannot refresh the schema of {}", table.getTableName(), e);
    }
  }

  private static final class Refresh {
    final Future<?> done;
    final long startNanos;

    Refresh(Future<?> done, long startNanos) {
      this.done = done;
      this.startNanos = startNanos;
    }
  }
}
