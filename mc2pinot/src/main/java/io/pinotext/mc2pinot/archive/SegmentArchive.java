package io.pinotext.mc2pinot.archive;

import static java.util.Objects.requireNonNull;

import com.github.luben.zstd.ZstdOutputStream;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.io.IOUtils;
import org.apache.pinot.segment.spi.V1Constants;
import org.apache.pinot.segment.spi.store.SegmentDirectoryPaths;

/** Packs a segment directory as Pinot expects to receive it. */
public final class SegmentArchive {
  private static final int ZSTD_LEVEL = 1;
  private static final int BUFFER = 128 << 10;

  private SegmentArchive() {}

  public static void write(Path segment, Path archive, ArchiveCompression compression)
      throws IOException {
    Map<String, Path> entries = new TreeMap<>();
    try (Stream<Path> paths = Files.walk(segment)) {
      for (Path path : (Iterable<Path>) paths::iterator) {
        String name = requireNonNull(segment.getParent()).relativize(path).toString();
        entries.put(name.replace(File.separatorChar, '/'), path);
      }
    }
    pack(entries, archive, compression);
  }

  /** Packs the two files from which a controller learns all about a segment. */
  public static void writeMetadata(Path segment, Path archive) throws IOException {
    String name = segment.getFileName().toString();
    Path files = SegmentDirectoryPaths.findSegmentDirectory(segment.toFile()).toPath();
    Map<String, Path> entries = new TreeMap<>(Map.of(name, segment));
    for (String file :
        List.of(V1Constants.MetadataKeys.METADATA_FILE_NAME, V1Constants.SEGMENT_CREATION_META)) {
      entries.put(name + "/" + file, files.resolve(file));
    }
    pack(entries, archive, ArchiveCompression.GZIP);
  }

  private static void pack(Map<String, Path> entries, Path archive, ArchiveCompression compression)
      throws IOException {
    try (OutputStream file = Files.newOutputStream(archive);
        TarArchiveOutputStream tar =
            new TarArchiveOutputStream(compress(file, compression), "UTF-8")) {
      tar.setBigNumberMode(TarArchiveOutputStream.BIGNUMBER_STAR);
      tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_GNU);
      byte[] buffer = new byte[BUFFER];
      for (Map.Entry<String, Path> entry : entries.entrySet()) {
        if (Files.isDirectory(entry.getValue())) {
          tar.putArchiveEntry(new TarArchiveEntry(entry.getKey() + "/"));
        } else {
          TarArchiveEntry header = new TarArchiveEntry(entry.getKey());
          header.setSize(Files.size(entry.getValue()));
          tar.putArchiveEntry(header);
          try (InputStream in = Files.newInputStream(entry.getValue())) {
            IOUtils.copyLarge(in, tar, buffer);
          }
        }
        tar.closeArchiveEntry();
      }
    }
  }

  private static OutputStream compress(OutputStream file, ArchiveCompression compression)
      throws IOException {
    return switch (compression) {
      case GZIP -> new AdaptiveGzipOutputStream(file);
      case ZSTD ->
          new BufferedOutputStream(
              new ZstdOutputStream(file, ZSTD_LEVEL).setChecksum(true), BUFFER);
    };
  }
}
