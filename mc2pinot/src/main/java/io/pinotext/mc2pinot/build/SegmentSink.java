package io.pinotext.mc2pinot.build;

import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Takes each segment as soon as it is built, on the thread and machine that built it, while other
 * segments are still being built. A task that runs twice hands over the same rows under the same
 * name. Nothing handed over may be published before {@link SegmentBuild#run} has returned.
 */
@FunctionalInterface
public interface SegmentSink extends Serializable {
  /**
   * Stages one segment. Both files may be moved away; they are deleted when this returns.
   *
   * @param archive the segment
   * @param metadataArchive its metadata.properties and creation.meta, for a METADATA push
   */
  void accept(BuiltSegment segment, Path archive, Path metadataArchive) throws IOException;

  /**
   * The segment that an earlier attempt staged under this name, if it is still there. When its
   * fingerprint shows that it holds what would be built now, it is not built again.
   */
  default @Nullable BuiltSegment staged(String name) {
    return null;
  }
}
