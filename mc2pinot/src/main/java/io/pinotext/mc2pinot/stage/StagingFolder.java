package io.pinotext.mc2pinot.stage;

import io.pinotext.mc2pinot.build.BuiltSegment;
import io.pinotext.mc2pinot.build.SegmentSink;
import io.pinotext.mc2pinot.failure.BackfillException;
import io.pinotext.mc2pinot.storage.Location;
import io.pinotext.mc2pinot.storage.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One run's folder in the deep store, which any machine can fill. Each segment has an archive and,
 * written after it, a receipt.
 *
 * @param resumed whether an earlier attempt may have staged segments here
 */
public record StagingFolder(SharedStore deepStore, Location folder, boolean resumed)
    implements SegmentSink {
  /** A staged segment, with the archive of its metadata. */
  public record Receipt(BuiltSegment segment, byte[] metadata) {}

  @Override
  public void accept(BuiltSegment segment, Path archive, Path metadataArchive) throws IOException {
    Location receipt = receipt(segment.name());
    if (resumed) {
      store().delete(List.of(receipt));
    }
    store().upload(archive, archive(segment.name()));
    Notes.write(store(), receipt, new Receipt(segment, Files.readAllBytes(metadataArchive)));
  }

  @Override
  public @Nullable BuiltSegment staged(String name) {
    if (!resumed) {
      return null;
    }
    return Notes.read(store(), receipt(name), Receipt.class)
        .map(Receipt::segment)
        .filter(
            segment ->
                store()
                    .stat(archive(name))
                    .filter(file -> file.size() == segment.size())
                    .isPresent())
        .orElse(null);
  }

  public Location archive(String segment) {
    return folder.resolve(segment + ".tar.gz");
  }

  public void download(String segment, Path target) {
    store().download(archive(segment), target);
  }

  public byte[] metadata(String segment) {
    return Notes.read(store(), receipt(segment), Receipt.class)
        .map(Receipt::metadata)
        .orElseThrow(
            () ->
                BackfillException.service(
                    "The staged file " + receipt(segment) + " is gone.",
                    "Check that nothing else deletes from that folder, then run again.",
                    null));
  }

  private Location receipt(String segment) {
    return folder.resolve(segment + ".json");
  }

  private Store store() {
    return deepStore.get();
  }
}
