package io.pinotext.mc2pinot.run;

import io.pinotext.mc2pinot.preflight.Target;
import io.pinotext.mc2pinot.publish.GradualPublisher;
import io.pinotext.mc2pinot.publish.KeyChanged;
import io.pinotext.mc2pinot.stage.Notes;
import io.pinotext.mc2pinot.stage.RunFolders;
import io.pinotext.mc2pinot.stage.RunId;
import io.pinotext.mc2pinot.stage.RunState;
import io.pinotext.mc2pinot.stage.SegmentNames;
import io.pinotext.mc2pinot.storage.Location;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A run's identity and saved state, new or taken up from an earlier attempt. */
final class Journal {
  private final RunFolders folders;
  private final SegmentNames names;
  private final RunId run;
  private final boolean resumed;
  private RunState state;

  private Journal(
      RunFolders folders, SegmentNames names, RunId run, boolean resumed, RunState state) {
    this.folders = folders;
    this.names = names;
    this.run = run;
    this.resumed = resumed;
    this.state = state;
  }

  static Journal start(RunFolders folders, Target target, String source) {
    return start(folders, target, source, null);
  }

  private static Journal start(
      RunFolders folders, Target target, String source, RunState.@Nullable Export export) {
    RunState state = new RunState(source, target.before().live(), export, null);
    Notes.write(folders.store(), file(folders, target.run()), state);
    return new Journal(folders, target.before().names(), target.run(), false, state);
  }

  /**
   * The latest run that asked for the same rows, unless another has published since it began: its
   * rows would then be older than those that they replace.
   */
  static Optional<Journal> resume(RunFolders folders, Target target, String source) {
    Set<String> live = target.before().live();
    for (RunId run : folders.list(target.run()).descendingKeySet()) {
      RunState state =
          Notes.read(folders.store(), file(folders, run), RunState.class)
              .filter(saved -> saved.source().equals(source))
              .orElse(null);
      if (state == null) {
        continue;
      }
      if (target.rules().isAtomic()
          ? live.equals(state.replaces())
          : GradualPublisher.hasOnly(live, state.replaces(), run)) {
        return Optional.of(new Journal(folders, target.before().names(), run, true, state));
      }
      if (hasPublished(state, live)) {
        // Its staged files may be the live copy, so only its export is taken up.
        return Optional.of(start(folders, target, source, state.export()));
      }
    }
    return Optional.empty();
  }

  private static boolean hasPublished(RunState state, Set<String> live) {
    RunState.Offer offer = state.offer();
    return offer != null
        && !live.isEmpty()
        && live.stream().allMatch(segment -> SegmentNames.isOfRun(segment, offer.namedAfter()));
  }

  RunId run() {
    return run;
  }

  /** Whether an earlier attempt worked in this run's folder. */
  boolean resumed() {
    return resumed;
  }

  RunState state() {
    return state;
  }

  /**
   * @throws KeyChanged if another run has swept this one. It deletes the state first, so a run that
   *     finds its state has listed a whole export.
   */
  void save(RunState newState) {
    if (folders.store().stat(file(folders, run)).isEmpty()) {
      throw new KeyChanged(names);
    }
    Notes.write(folders.store(), file(folders, run), newState);
    state = newState;
  }

  private static Location file(RunFolders folders, RunId run) {
    return folders.of(run).resolve(RunState.FILE);
  }
}
