package io.pinotext.mc2pinot.stage;

import io.pinotext.mc2pinot.build.BuiltSegment;
import io.pinotext.mc2pinot.build.SegmentSink;
import io.pinotext.mc2pinot.storage.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/** The folder of {@code --output}. Its archives change only once the whole build has succeeded. */
public final class OutputFolder implements AutoCloseable {
  private static final String EXTENSION = ".tar.gz";

  private final Path folder;
  private final Path unfinished;

  public OutputFolder(Path folder, RunId run) throws IOException {
    this.folder = folder;
    this.unfinished = Files.createDirectories(folder.resolve(".mc2pinot-" + run));
  }

  public SegmentSink sink() {
    Location target = Location.of(unfinished);
    // Without the extension, a search for archives does not find what a killed run left.
    return (segment, archive, metadata) ->
        Files.move(
            archive, target.toPath().resolve(segment.name()), StandardCopyOption.REPLACE_EXISTING);
  }

  /** Replaces the archives that an earlier run wrote for this key. */
  public void commit(SegmentNames names, List<BuiltSegment> segments) throws IOException {
    Set<String> earlier;
    try (Stream<Path> files = Files.list(folder)) {
      earlier =
          names.select(
              files
                  .map(file -> file.getFileName().toString())
                  .filter(name -> name.endsWith(EXTENSION))
                  .map(name -> name.substring(0, name.length() - EXTENSION.length()))
                  .toList());
    }
    for (BuiltSegment segment : segments) {
      Files.move(
          unfinished.resolve(segment.name()),
          folder.resolve(segment.name() + EXTENSION),
          StandardCopyOption.ATOMIC_MOVE);
      earlier.remove(segment.name());
    }
    for (String name : earlier) {
      Files.delete(folder.resolve(name + EXTENSION));
    }
  }

  @Override
  public void close() throws IOException {
    FileUtils.deleteDirectory(unfinished.toFile());
  }
}
