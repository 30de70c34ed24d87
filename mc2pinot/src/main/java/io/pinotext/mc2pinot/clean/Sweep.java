package io.pinotext.mc2pinot.clean;

import io.pinotext.mc2pinot.controller.PinotTable;
import io.pinotext.mc2pinot.controller.SegmentRecord;
import io.pinotext.mc2pinot.failure.BackfillException;
import io.pinotext.mc2pinot.failure.Stopped;
import io.pinotext.mc2pinot.publish.Poll;
import io.pinotext.mc2pinot.report.Console;
import io.pinotext.mc2pinot.source.Source;
import io.pinotext.mc2pinot.stage.Notes;
import io.pinotext.mc2pinot.stage.RunFolders;
import io.pinotext.mc2pinot.stage.RunId;
import io.pinotext.mc2pinot.stage.RunState;
import io.pinotext.mc2pinot.stage.SegmentNames;
import io.pinotext.mc2pinot.storage.Location;
import io.pinotext.mc2pinot.storage.Store;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * Deletes the exports and staged files of runs that are over. It looks only into the run folders of
 * one table and key, and keeps each file that a segment's download URL points to. What it fails to
 * delete is a warning, and is left to the key's next run.
 */
public record Sweep(
    PinotTable table, SegmentNames names, RunFolders staging, Source source, Console console) {
  /** Lets queries that were routed before the switch reach their servers. */
  private static final Duration QUERY_GRACE = Duration.ofSeconds(3);

  private static final Duration DELETION_LIMIT = Duration.ofSeconds(30);

  /**
   * The runs that have left files, this one included. Taken before a run publishes, these are all
   * over once it has: each set out to replace segments that are then no longer the key's.
   */
  public Set<RunId> runsSoFar(RunId own) {
    Set<RunId> runs = new TreeSet<>(Set.of(own));
    attempt(() -> runs.addAll(staging.list(own).keySet()));
    attempt(() -> runs.addAll(source.runs(own)));
    return runs;
  }

  /**
   * @param unbroken the runs that are known to have no upload half done
   */
  public void delete(Set<RunId> runs, Set<RunId> unbroken) {
    console.begin("clean", "file");
    Set<RunId> exports = new TreeSet<>(runs);
    // The states go first, so that no run is resumed from what remains of it.
    if (attempt(() -> runs.forEach(run -> retire(run, exports)))) {
      attempt(() -> source.delete(exports));
      attempt(() -> deleteStaged(runs));
      attempt(
          () ->
              runs.stream()
                  .filter(run -> !unbroken.contains(run))
                  .forEach(run -> staging.store().abortUploads(staging.of(run))));
    }
  }

  private void retire(RunId run, Set<RunId> exports) {
    Store store = staging.store();
    Location state = staging.of(run).resolve(RunState.FILE);
    Notes.read(store, state, RunState.class)
        .map(RunState::export)
        .filter(export -> export.listing() == null)
        .ifPresent(
            export -> {
              attempt(() -> source.stop(export));
              exports.add(export.folder());
            });
    store.delete(List.of(state));
  }

  private void deleteStaged(Set<RunId> runs) {
    List<Location> files = new ArrayList<>();
    Map<RunId, List<Location>> staged = staging.list(runs.iterator().next());
    runs.forEach(run -> files.addAll(staged.getOrDefault(run, List.of())));
    List<SegmentRecord> records = table.segmentRecords();
    Set<String> hidden = hiddenSegmentsUsing(files, records);
    if (!hidden.isEmpty()) {
      // Pinot deletes replaced segments in its own time, but never their files outside its folder.
      attempt(() -> deleteSegments(hidden));
      records = table.segmentRecords();
    }
    Set<String> inUse = records.stream().map(Sweep::fileOf).collect(Collectors.toSet());
    staging
        .store()
        .delete(files.stream().filter(file -> !inUse.contains(tail(file.key()))).toList());
  }

  private Set<String> hiddenSegmentsUsing(List<Location> files, List<SegmentRecord> records) {
    Set<String> tails = files.stream().map(file -> tail(file.key())).collect(Collectors.toSet());
    Set<String> users =
        names.select(
            records.stream()
                .filter(record -> tails.contains(fileOf(record)))
                .map(SegmentRecord::name)
                .toList());
    if (!users.isEmpty()) {
      users.removeAll(table.liveSegments());
    }
    return users;
  }

  private void deleteSegments(Set<String> segments) {
    Stopped.sleep(QUERY_GRACE);
    table.delete(segments);
    if (!Poll.until(
        DELETION_LIMIT,
        () ->
            table.segmentRecords().stream()
                .map(SegmentRecord::name)
                .noneMatch(segments::contains))) {
      console.warn("Pinot still lists replaced segments, so their files are left to the next run.");
    }
  }

  private static String fileOf(SegmentRecord segment) {
    return tail(segment.downloadUrl());
  }

  /** The run's folder and the file's name, which stay the same however Pinot spells the store. */
  private static String tail(String path) {
    return path.substring(path.lastIndexOf('/', path.lastIndexOf('/') - 1) + 1);
  }

  private boolean attempt(Runnable step) {
    try {
      step.run();
      return true;
    } catch (BackfillException e) {
      console.warn("Clean-up is incomplete. " + e.getMessage());
      return false;
    }
  }
}
