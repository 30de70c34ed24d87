package io.pinotext.mc2pinot.publish;

import io.pinotext.mc2pinot.controller.PinotTable;
import io.pinotext.mc2pinot.report.Console;
import io.pinotext.mc2pinot.report.Report;
import io.pinotext.mc2pinot.report.Report.Visible;
import io.pinotext.mc2pinot.stage.RunId;
import io.pinotext.mc2pinot.stage.SegmentNames;
import java.util.Set;

/**
 * Publishes to a table whose servers act on a segment as soon as they load it, hidden or not. Each
 * new segment shows when it is loaded, and the key's old ones are deleted after the last.
 *
 * <p>A pushed segment is never taken back, since the rows that it superseded would be lost with it.
 * So lineage serves only as the lock, and its entry names no real segment.
 */
public record GradualPublisher(
    PinotTable table,
    boolean upsert,
    KeyState before,
    Pusher pusher,
    Serving serving,
    Console console,
    Report report)
    implements Publisher {

  /** Whether no run but this one has added to the key's segments. */
  public static boolean hasOnly(Set<String> live, Set<String> earlier, RunId run) {
    return live.stream()
        .allMatch(segment -> earlier.contains(segment) || SegmentNames.isOfRun(segment, run));
  }

  @Override
  public void publish(Load load) {
    KeyLock lock = new KeyLock(table, before, load.namedAfter().another(), Set.of(), Set.of());
    try {
      lock.acquire(live -> hasOnly(live, before.live(), load.namedAfter()));
      report.nowVisible(Visible.MIXED);
      pusher.push(load, lock::checkNowAndThen);
      serving.awaitLoaded(load.names(), lock::checkNowAndThen);
      lock.check();
      Set<String> old = before.live();
      old.removeAll(load.names());
      table.delete(old);
      serving.awaitDropped(old);
      if (upsert && !before.live().isEmpty()) {
        // A new row that compares lower than the old one lost to it, and only a reload shows it.
        serving.reload(load.names());
      }
      report.nowVisible(Visible.NEW);
      serving.awaitRouted(load, old);
    } finally {
      lock.release(console, hurried -> {});
    }
  }
}
