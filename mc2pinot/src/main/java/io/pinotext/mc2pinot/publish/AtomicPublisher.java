package io.pinotext.mc2pinot.publish;

import io.pinotext.mc2pinot.controller.PinotTable;
import io.pinotext.mc2pinot.failure.BackfillException;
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
    try {
      lock.acquire(old::equals);
      pusher.push(load, lock::checkNowAndThen);
      serving.awaitLoaded(load.names(), lock::checkNowAndThen);
      report.nowVisible(Visible.OLD_OR_NEW);
      lock.complete();
    } catch (RuntimeException e) {
      if (!lock.wasRequested() || !abandon(lock, load.names())) {
        throw e;
      }
    }
    report.nowVisible(Visible.NEW);
    serving.awaitRouted(load, old);
  }

  /** Returns true if the entry turns out to have completed, and so was not reverted. */
  private boolean abandon(KeyLock lock, Set<String> segments) {
    boolean interrupted = Thread.interrupted();
    try {
      PinotTable hurried = table.hurried();
      lock.release(hurried);
      Set<String> live = before.names().select(hurried.liveSegments());
      Set<String> shown = new TreeSet<>(live);
      shown.retainAll(segments);
      if (report.visible() == Visible.OLD_OR_NEW
          && (segments.isEmpty() ? live.isEmpty() : !shown.isEmpty())) {
        return true;
      }
      // These arrived after Pinot had swept the reverted entry that would have hidden them.
      if (!live.equals(segments)) {
        hurried.delete(shown);
      }
      report.nowVisible(Visible.OLD);
    } catch (BackfillException e) {
      console.warn(e.getMessage() + " The next run of this key reverts what is left open.");
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
    return false;
  }
}
