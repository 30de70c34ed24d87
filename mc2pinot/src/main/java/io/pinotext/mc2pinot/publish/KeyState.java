package io.pinotext.mc2pinot.publish;

import io.pinotext.mc2pinot.controller.LineageEntry;
import io.pinotext.mc2pinot.controller.PinotTable;
import io.pinotext.mc2pinot.stage.SegmentNames;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What the controller says of a key at one time.
 *
 * @param liveInTable the segments that queries see, of any key
 */
public record KeyState(SegmentNames names, List<LineageEntry> lineage, Set<String> liveInTable) {
  public static KeyState read(PinotTable table, SegmentNames names) {
    return new KeyState(names, table.lineage(), table.liveSegments());
  }

  /** The key's segments that queries see. */
  public Set<String> live() {
    return names.select(liveInTable);
  }

  /** The ids of the entries that runs of this key have open. Those runs may be dead. */
  Set<String> openEntries() {
    return ofRuns().map(LineageEntry::id).collect(Collectors.toSet());
  }

  /** The segments that those runs set out to publish. */
  public Set<String> pending() {
    return names.select(ofRuns().flatMap(entry -> entry.to().stream()).toList());
  }

  private Stream<LineageEntry> ofRuns() {
    return lineage.stream()
        .filter(LineageEntry::isInProgress)
        .filter(
            entry ->
                entry.to().contains(names.lock())
                    || (entry.to().isEmpty() && !names.select(entry.from()).isEmpty()));
  }

  /** Whether Pinot will hide and delete any segment of one of these names. */
  public boolean hasReverted(Set<String> segments) {
    return lineage.stream()
        .anyMatch(entry -> entry.isReverted() && entry.to().stream().anyMatch(segments::contains));
  }
}
