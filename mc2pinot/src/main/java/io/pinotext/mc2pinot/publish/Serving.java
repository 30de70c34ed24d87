package io.pinotext.mc2pinot.publish;

import com.google.common.collect.Iterables;
import io.pinotext.mc2pinot.build.BuiltSegment;
import io.pinotext.mc2pinot.controller.PinotTable;
import io.pinotext.mc2pinot.failure.BackfillException;
import io.pinotext.mc2pinot.failure.Stopped;
import io.pinotext.mc2pinot.report.Console;
import io.pinotext.mc2pinot.report.Figures;
import io.pinotext.mc2pinot.report.Step;
import io.pinotext.mc2pinot.settings.Setting;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;

/** Waits until servers and brokers have followed a change. */
public record Serving(PinotTable table, Duration limit, Console console) {
  /**
   * For this long after a push, a broker may route to a replica that has not loaded the segment,
   * and answer without its rows.
   */
  private static final Duration SEGMENT_IS_NEW = Duration.ofMinutes(5);

  private static final Duration ROUTING_LIMIT = Duration.ofSeconds(30);
  private static final Duration ROUTING_ALLOWANCE = Duration.ofSeconds(2);

  /** The controller picks a broker at random for each query. */
  private static final int BROKERS_ASKED = 3;

  private static final int RELOADS_AT_ONCE = 16;

  /** Waits for every replica or, once brokers route around the missing ones, for one of each. */
  void awaitLoaded(Set<String> segments, Runnable meanwhile) {
    Step step = console.begin("load", "segment");
    long start = System.nanoTime();
    Set<String> waiting = new TreeSet<>(segments);
    boolean loaded =
        Poll.until(
            limit,
            () -> {
              meanwhile.run();
              Map<String, Map<String, String>> wanted = table.idealState();
              Map<String, Map<String, String>> actual = table.externalView();
              boolean oneWillDo = System.nanoTime() - start > SEGMENT_IS_NEW.toNanos();
              int before = waiting.size();
              waiting.clear();
              for (String segment : segments) {
                Set<String> servers = wanted.getOrDefault(segment, Map.of()).keySet();
                long online = countOnline(segment, servers, actual.getOrDefault(segment, Map.of()));
                if (online == 0 || (online < servers.size() && !oneWillDo)) {
                  waiting.add(segment);
                }
              }
              int more = before - waiting.size();
              step.advanced(more, more / (double) Math.max(1, segments.size()));
              return waiting.isEmpty();
            });
    if (!loaded) {
      throw BackfillException.service(
          "After %d s, servers have still to load %s, such as %s."
              .formatted(
                  limit.toSeconds(),
                  Figures.count(waiting.size(), "segment"),
                  waiting.iterator().next()),
          "Check the servers, or raise " + Setting.ONLINE_TIMEOUT + ", then run with --resume.",
          null);
    }
  }

  private static long countOnline(String segment, Set<String> servers, Map<String, String> states) {
    for (String server : servers) {
      if ("ERROR".equals(states.get(server))) {
        throw BackfillException.service(
            server + " failed to load " + segment + ".",
            "See its log. With "
                + Setting.DEEP_STORE_COPY.variable()
                + "=false, servers must be able to read the deep store's URI.",
            null);
      }
    }
    return servers.stream().filter(server -> "ONLINE".equals(states.get(server))).count();
  }

  /** Brokers hear of a change a moment after the controller has answered. */
  void awaitRouted(Load load, Set<String> replaced) {
    long rows = load.segments().stream().mapToLong(BuiltSegment::rows).sum();
    String nameEnding =
        rows == 0 && !replaced.isEmpty() ? replaced.iterator().next() : load.namedAfter().text();
    if (!Poll.until(
        ROUTING_LIMIT,
        () -> IntStream.range(0, BROKERS_ASKED).allMatch(i -> serves(nameEnding, rows)))) {
      console.warn(
          "The load is published, but a broker does not count its "
              + Figures.count(rows, "row")
              + ".");
    }
  }

  private boolean serves(String nameEnding, long rows) {
    Optional<Long> served = table.rowsServed(nameEnding);
    if (served.isEmpty()) {
      Stopped.sleep(ROUTING_ALLOWANCE.dividedBy(BROKERS_ASKED));
    }
    return served.orElse(rows) == rows;
  }

  /** A few at a time, as the controller remembers only its latest jobs. */
  void reload(Set<String> segments) {
    for (List<String> batch : Iterables.partition(segments, RELOADS_AT_ONCE)) {
      List<String> jobs = batch.stream().map(table::reload).toList();
      await("reload the new segments", () -> jobs.stream().allMatch(table::hasReloaded));
    }
  }

  void awaitDropped(Set<String> segments) {
    await(
        "drop the key's old segments",
        () -> Collections.disjoint(table.externalView().keySet(), segments));
  }

  private void await(String task, BooleanSupplier done) {
    if (!Poll.until(limit, done)) {
      throw BackfillException.service(
          "After " + limit.toSeconds() + " s, servers have still to " + task + ".",
          "Check the servers, then run again.",
          null);
    }
  }
}
