package io.pinotext.mc2pinot.publish;

import io.pinotext.mc2pinot.controller.PinotTable;
import io.pinotext.mc2pinot.report.Console;
import io.pinotext.mc2pinot.report.Report;
import io.pinotext.mc2pinot.report.Report.Visible;
import java.util.Set;
import java.util.TreeSet;

/**
 * Publishes through segment lineage. The new segments stay hidden until every replica has loaded
 * them, and then one write swaps them for the old ones. A failure reverts the entry; a killed
 * process leaves it open, which hides its segments until the next run takes it over.
 */
public record AtomicPublisher(
    PinotTable table,
    KeyState before,
    Pusher pusher,
    Serving serving,
    Console console,
    Report report)
    implements Publisher {

  @Override
  public void publish(Load load) {
    Set<String> old = before.live();
    if (old.isEmpty() && load.segments().isEmpty()) {
      report.nowVisible(Visible.NEW);
      return;
    }
    KeyLock lock = new KeyLock(table, before, load.namedAfter(), old, load.names());
    boolean pushing = false;
    boolean allArrived = false;
    try {
      lock.acquire(old::equals);
      pushing = true;
      allArrived = pusher.push(load, lock::checkNowAndThen);
      serving.awaitLoaded(load.names(), lock::checkNowAndThen);
      report.nowVisible(Visible.OLD_OR_NEW);
      lock.complete();
    } catch (RuntimeException e) {
      boolean moreMayArrive = pushing && !allArrived;
      lock.release(console, hurried -> settle(hurried, load.names(), moreMayArrive));
      if (report.visible() != Visible.NEW) {
        throw e;
      }
    }
    report.nowVisible(Visible.NEW);
    serving.awaitRouted(load, old);
  }

  /** Finds out what queries see after a failure. The entry may have completed after all. */
  private void settle(PinotTable through, Set<String> segments, boolean moreMayArrive) {
    Set<String> live = before.names().select(through.liveSegments());
    Set<String> shown = new TreeSet<>(live);
    shown.retainAll(segments);
    if (report.visible() == Visible.OLD_OR_NEW
        && (segments.isEmpty() ? live.isEmpty() : !shown.isEmpty())) {
      report.nowVisible(Visible.NEW);
      return;
    }
    // These outlasted every entry that would have hidden them.
    if (!live.equals(segments)) {
      through.delete(shown);
    }
    report.nowVisible(Visible.OLD);
    if (moreMayArrive) {
      Quarantine.impose(through, segments);
    }
  }
}
