package io.pinotext.mc2pinot.publish;

import io.pinotext.mc2pinot.controller.LineageEntry;
import io.pinotext.mc2pinot.controller.PinotTable;
import io.pinotext.mc2pinot.failure.BackfillException;
import io.pinotext.mc2pinot.report.Console;
import io.pinotext.mc2pinot.stage.RunId;
import io.pinotext.mc2pinot.stage.SegmentNames;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A lineage entry that at most one run of a key holds.
 *
 * <p>Pinot lets two entries be open unless they share a name, and two first loads share none. So
 * each entry lists the key's {@linkplain SegmentNames#lock() lock name} among its new segments, and
 * drops it as it completes. An entry that was open before this run began may be a dead run's, and
 * is taken over: Pinot reverts it in the same write that opens ours, so its run can never complete.
 * To an entry that was opened since, this run gives way. The segments of an entry that was taken
 * over go into {@link Quarantine}.
 */
final class KeyLock {
  private static final Duration CHECK_PERIOD = Duration.ofSeconds(1);

  private final PinotTable table;
  private final KeyState before;
  private final SegmentNames names;
  private final String runLock;
  private final Set<String> from;
  private final Set<String> segments;
  private final Set<String> to = new TreeSet<>();
  private boolean asked;
  private boolean askedToComplete;
  private @Nullable String id;

  /** By the wall clock, which goes on while a machine is suspended. */
  private Instant checkedAt = Instant.now();

  /**
   * @param before the key as it was when the run began
   */
  KeyLock(PinotTable table, KeyState before, RunId run, Set<String> from, Set<String> segments) {
    this.table = table;
    this.before = before;
    this.names = before.names();
    this.runLock = names.lock(run);
    this.from = from;
    this.segments = segments;
    // An entry cannot be narrowed to nothing. One that only removes is locked by what it removes.
    if (!segments.isEmpty() || from.isEmpty()) {
      to.addAll(segments);
      to.add(names.lock());
      to.add(runLock);
    }
  }

  /**
   * @param unchanged whether the key's live segments show that no other run has published
   */
  void acquire(Predicate<Set<String>> unchanged) {
    Set<String> displaced = new TreeSet<>();
    id =
        table.retrying(
            () -> {
              KeyState now = KeyState.read(table, names);
              Optional<LineageEntry> own = now.lineage().stream().filter(this::isOwn).findAny();
              if (asked && own.isPresent()) {
                return own.get().id();
              }
              checkUnchanged(now, unchanged);
              if (!before.openEntries().containsAll(now.openEntries())) {
                throw KeyChanged.conflict(names, "has started to publish");
              }
              asked = true;
              displaced.addAll(now.pending());
              return table.tryStartReplace(from, to, !now.openEntries().isEmpty());
            });
    displaced.removeAll(segments);
    Quarantine.impose(table, displaced);
    // Only now can no other run complete between a look and what follows from it.
    KeyState locked = KeyState.read(table, names);
    checkUnchanged(locked, unchanged);
    if (locked.hasReverted(segments)) {
      throw lost();
    }
  }

  private void checkUnchanged(KeyState now, Predicate<Set<String>> unchanged) {
    if (!unchanged.test(now.live())) {
      throw new KeyChanged(names);
    }
  }

  /** Throws if the entry was taken over or reverted. */
  void check() {
    if (entry(table).filter(LineageEntry::isInProgress).isEmpty()) {
      throw lost();
    }
  }

  /** As {@link #check}, at a rate that does not grow with the number of segments. */
  synchronized void checkNowAndThen() {
    if (Duration.between(checkedAt, Instant.now()).abs().compareTo(CHECK_PERIOD) > 0) {
      check();
      checkedAt = Instant.now();
    }
  }

  /** Shows the new segments and hides the old ones, in one write. */
  void complete() {
    table.retrying(
        () -> {
          LineageEntry entry = entry(table).filter(e -> !e.isReverted()).orElseThrow(this::lost);
          if (entry.isInProgress()) {
            askedToComplete = true;
            table.tryEndReplace(entry.id(), segments);
          }
          return entry;
        });
  }

  /**
   * Reverts the entry unless it has completed, and then runs {@code afterwards}. Both get short
   * time-outs and run on an interrupted thread too. A failure is only a warning.
   */
  void release(Console console, Consumer<PinotTable> afterwards) {
    if (!asked) {
      return;
    }
    boolean interrupted = Thread.interrupted();
    try {
      PinotTable hurried = table.hurried();
      revert(hurried);
      afterwards.accept(hurried);
    } catch (BackfillException e) {
      console.warn(e.getMessage() + " The next run of this key reverts what is left open.");
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private void revert(PinotTable through) {
    through.retrying(
        () -> {
          Optional<LineageEntry> open = entry(through).filter(LineageEntry::isInProgress);
          if (open.isPresent()) {
            // A request to complete may still be under way, and a plain revert would then delete
            // segments that brokers route to. Taking the entry over reverts it only while open.
            through.tryRevertReplace(
                askedToComplete && !to.isEmpty()
                    ? through.tryStartReplace(Set.of(), Set.of(runLock), true)
                    : open.get().id());
          }
          return open;
        });
  }

  private Optional<LineageEntry> entry(PinotTable through) {
    return through.lineage().stream()
        .filter(entry -> id == null ? asked && isOwn(entry) : entry.id().equals(id))
        .findAny();
  }

  /** Finds the entry when the reply that held its id was lost. */
  private boolean isOwn(LineageEntry entry) {
    return entry.isInProgress() && entry.from().equals(from) && entry.to().equals(to);
  }

  private BackfillException lost() {
    return KeyChanged.conflict(names, "has taken over, or its lineage entry was reverted,");
  }
}
