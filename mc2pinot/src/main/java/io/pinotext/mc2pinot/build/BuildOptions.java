package io.pinotext.mc2pinot.build;

import io.pinotext.mc2pinot.archive.ArchiveCompression;
import java.io.Serializable;
import java.time.ZoneId;
import java.util.Set;

/**
 * The user's choices about building.
 *
 * @param segmentCount how many segments to make, or 0 to size them for Pinot and the heap. There
 *     are more when the rows span more partitions than this, and fewer when some would be empty.
 * @param segmentInputBytes input bytes per segment, or 0; beats {@code segmentCount}
 * @param timeZone the zone of times that carry none
 * @param allowedMissingColumns schema columns that the input may lack, in any letter case
 */
public record BuildOptions(
    int segmentCount,
    long segmentInputBytes,
    ZoneId timeZone,
    Set<String> allowedMissingColumns,
    ArchiveCompression compression)
    implements Serializable {

  public BuildOptions {
    allowedMissingColumns = Set.copyOf(allowedMissingColumns);
  }
}
