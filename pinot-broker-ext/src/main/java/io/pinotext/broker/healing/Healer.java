package io.pinotext.broker.healing;

import java.io.IOException;
import java.time.Clock;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.helix.HelixManager;
import org.apache.zookeeper.data.Stat;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reloads the segments that queries found to lack a column. A query only leaves their names here;
 * one background thread does the rest, once per interval.
 */
public final class Healer {
  private static final Logger LOGGER = LoggerFactory.getLogger(Healer.class);

  private static volatile @Nullable Healer running;

  private final HealingSettings settings;
  private final Cluster cluster;
  private final ReloadLedger ledger;
  private final ControllerClient controller;

  /** By table, the segments that queries have met since the last round. */
  private final Map<String, Set<String>> met = new ConcurrentHashMap<>();

  private final ScheduledExecutorService thread =
      Executors.newSingleThreadScheduledExecutor(
          task -> {
            Thread daemon = new Thread(task, "pinot-ext-healer");
            daemon.setDaemon(true);
            return daemon;
          });

  private Healer(HealingSettings settings, HelixManager helix) {
    this.settings = settings;
    cluster = new Cluster(helix);
    ledger =
        new ReloadLedger(
            cluster::update, settings.maxSegments, settings.interval, Clock.systemUTC());
    controller = new ControllerClient(settings);
  }

  /** Does nothing without settings. */
  public static void start(@Nullable HealingSettings settings, HelixManager helix) {
    if (settings != null) {
      stop();
      Healer healer = new Healer(settings, helix);
      long interval = settings.interval.toMillis();
      healer.thread.scheduleWithFixedDelay(
          healer::healAll, interval, interval, TimeUnit.MILLISECONDS);
      running = healer;
      LOGGER.info(
          "Healing is on: up to {} segments per table every {} s",
          settings.maxSegments,
          settings.interval.getSeconds());
    }
  }

  public static void stop() {
    Healer healer = running;
    running = null;
    if (healer != null) {
      healer.thread.shutdownNow();
    }
  }

  /** Never blocks. A segment that misses its round is offered again by the next query. */
  public static void offer(String tableNameWithType, Set<String> segments) {
    Healer healer = running;
    if (healer != null) {
      healer
          .met
          .computeIfAbsent(tableNameWithType, table -> ConcurrentHashMap.newKeySet())
          .addAll(segments);
    }
  }

  private void healAll() {
    for (String table : met.keySet()) {
      try {
        heal(table, Objects.requireNonNull(met.remove(table)));
      } catch (IOException | RuntimeException e) {
        LOGGER.warn(
            "Could not heal table {}; a later query will try again: {}", table, e.toString());
      } catch (InterruptedException stopped) {
        return;
      }
    }
  }

  private void heal(String table, Set<String> segments) throws IOException, InterruptedException {
    Stat schema = cluster.schemaStat(table);
    // A column's transform may follow its schema. A reload before that stores defaults for good.
    if (System.currentTimeMillis() - schema.getMtime() < settings.delay.toMillis()) {
      return;
    }
    String url =
        settings.controllerUrl == null ? cluster.leadControllerUrl() : settings.controllerUrl;
    long version = schema.getMzxid();
    List<String> claimed = ledger.claim(table, version, cluster.settled(table, segments));
    Deque<String> left = new ArrayDeque<>(claimed);
    try {
      for (String segment : claimed) {
        controller.reload(url, table, segment);
        left.remove();
        LOGGER.info("Asked for a reload of segment {} of table {}", segment, table);
      }
    } finally {
      if (!left.isEmpty()) {
        ledger.release(table, version, left);
      }
    }
  }
}
