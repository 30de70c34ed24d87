package io.pinotext.mc2pinot.publish;

import io.pinotext.mc2pinot.build.BuiltSegment;
import io.pinotext.mc2pinot.stage.RunId;
import io.pinotext.mc2pinot.stage.StagingFolder;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * The staged segments that are to become a key's data.
 *
 * @param namedAfter the id that their names end in
 * @param payloads by segment; empty when the user gave no template
 */
public record Load(
    RunId namedAfter,
    StagingFolder folder,
    List<BuiltSegment> segments,
    Map<String, String> payloads) {

  public Set<String> names() {
    Set<String> names = new TreeSet<>();
    segments.forEach(segment -> names.add(segment.name()));
    return names;
  }
}
