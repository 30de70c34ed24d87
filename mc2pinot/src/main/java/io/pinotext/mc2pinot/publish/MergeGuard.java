package io.pinotext.mc2pinot.publish;

import io.pinotext.mc2pinot.build.BuiltSegment;
import io.pinotext.mc2pinot.controller.LineageEntry;
import io.pinotext.mc2pinot.controller.PinotTable;
import io.pinotext.mc2pinot.controller.SegmentRecord;
import io.pinotext.mc2pinot.failure.BackfillException;
import io.pinotext.mc2pinot.settings.Setting;
import io.pinotext.mc2pinot.stage.Notes;
import io.pinotext.mc2pinot.stage.SegmentNames;
import io.pinotext.mc2pinot.storage.Location;
import io.pinotext.mc2pinot.storage.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/**
 * Refuses a load when a minion has moved the key's old rows into segments of its own, where a rerun
 * would leave them beside the new ones.
 *
 * <p>Lineage shows a merge only until the next retention run. After that, a merged segment counts
 * as holding the key's rows if it covers their time and the key's last load is not there in full.
 *
 * @param note where the time range of the key's last load is kept, which Pinot forgets
 */
public record MergeGuard(PinotTable table, Store store, Location note) {
  private static final String MERGED_PREFIX = "merged_";
  private static final String COMPACTED_PREFIX = "compacted__";
  private static final String COMPACTED_FROM = "UpsertCompactMergeTask.mergedSegments";

  /**
   * @param segments the new ones, or none before they are built
   */
  public void check(KeyState state, List<BuiltSegment> segments) {
    SegmentNames names = state.names();
    Set<String> ownEntries = state.openEntries();
    for (LineageEntry entry : state.lineage()) {
      if (!entry.isReverted()
          && !ownEntries.contains(entry.id())
          && !names.select(entry.from()).isEmpty()
          && names.select(entry.to()).size() < entry.to().size()
          && (entry.isInProgress()
              || entry.to().stream().anyMatch(state.liveInTable()::contains))) {
        throw refusal(
            names,
            (entry.isInProgress() ? "are being merged into " : "were merged into ")
                + entry.to().iterator().next());
      }
    }
    if (state.liveInTable().stream()
        .anyMatch(name -> name.startsWith(MERGED_PREFIX) || name.startsWith(COMPACTED_PREFIX))) {
      checkRecords(state, segments);
    }
  }

  private void checkRecords(KeyState state, List<BuiltSegment> segments) {
    Set<String> live = state.live();
    List<SegmentRecord> records =
        table.segmentRecords().stream()
            .filter(record -> state.liveInTable().contains(record.name()))
            .toList();
    for (SegmentRecord record : records) {
      String[] sources = StringUtils.split(record.custom().getOrDefault(COMPACTED_FROM, ""), ", ");
      if (!state.names().select(List.of(sources)).isEmpty()) {
        throw refusal(state.names(), "were merged into " + record.name());
      }
    }
    List<SegmentRecord> own =
        records.stream().filter(record -> live.contains(record.name())).toList();
    String count = Integer.toString(own.size());
    if (!own.isEmpty()
        && own.stream()
            .allMatch(record -> count.equals(record.custom().get(Pusher.SEGMENT_COUNT)))) {
      return;
    }
    List<TimeRange> ranges = new ArrayList<>();
    own.forEach(record -> ranges.add(TimeRange.of(record)));
    segments.forEach(segment -> ranges.add(TimeRange.of(segment)));
    Notes.read(store, note, TimeRange.class).ifPresent(ranges::add);
    Optional<TimeRange> span = ranges.stream().reduce(TimeRange::span);
    for (SegmentRecord record : records) {
      if (record.name().startsWith(MERGED_PREFIX)
          && !live.contains(record.name())
          && span.filter(TimeRange.of(record)::overlaps).isPresent()) {
        throw refusal(
            state.names(),
            "may have been merged into " + record.name() + ", which covers their time");
      }
    }
  }

  /** Keeps what a later run needs should all of these segments be merged. */
  public void remember(List<BuiltSegment> segments) {
    segments.stream()
        .map(TimeRange::of)
        .reduce(TimeRange::span)
        .ifPresent(span -> Notes.write(store, note, span));
  }

  private static BackfillException refusal(SegmentNames names, String what) {
    return BackfillException.settings(
        "Segments of key " + names.key() + " " + what + ", so this load could double their rows.",
        "Delete the merged segments and load each key in them again or, if they hold no rows of"
            + " this key, pass "
            + Setting.ALLOW_MERGED
            + ".");
  }
}
