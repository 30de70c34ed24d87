package io.pinotext.mc2pinot.stage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.pinotext.mc2pinot.build.BuiltSegment;
import io.pinotext.mc2pinot.schedule.Task;
import io.pinotext.mc2pinot.schedule.TaskContext;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.zip.Deflater;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.apache.commons.compress.compressors.gzip.GzipCompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipParameters;

/**
 * Stages a copy of a staged segment under another name. Pinot hides and then deletes any segment
 * that a reverted lineage entry names, so a resumed run cannot offer those names again.
 */
public record RenameTask(StagingFolder folder, BuiltSegment segment, String name)
    implements Task<BuiltSegment> {

  @Override
  public BuiltSegment run(TaskContext context) throws IOException {
    Path original = context.directory().resolve("original");
    Path archive = context.directory().resolve("archive");
    Path metadata = context.directory().resolve("metadata");
    folder.download(segment.name(), original);
    try (InputStream in = Files.newInputStream(original)) {
      repack(in, archive);
    }
    repack(new ByteArrayInputStream(folder.metadata(segment.name())), metadata);
    BuiltSegment renamed =
        new BuiltSegment(
            name,
            segment.sequence(),
            segment.partition(),
            segment.rows(),
            segment.startMillis(),
            segment.endMillis(),
            segment.crc(),
            Files.size(archive),
            segment.fingerprint(),
            segment.input());
    folder.accept(renamed, archive, metadata);
    return renamed;
  }

  private void repack(InputStream source, Path target) throws IOException {
    InputStream packed = new BufferedInputStream(source);
    String format = CompressorStreamFactory.detect(packed);
    try (TarArchiveInputStream in =
            new TarArchiveInputStream(
                new CompressorStreamFactory(true).createCompressorInputStream(format, packed));
        OutputStream file = new BufferedOutputStream(Files.newOutputStream(target));
        TarArchiveOutputStream out = new TarArchiveOutputStream(compress(format, file))) {
      out.setLongFileMode(TarArchiveOutputStream.LONGFILE_GNU);
      out.setBigNumberMode(TarArchiveOutputStream.BIGNUMBER_STAR);
      for (TarArchiveEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
        TarArchiveEntry copy = new TarArchiveEntry(entry.getName().replace(segment.name(), name));
        InputStream content = in;
        copy.setSize(entry.getSize());
        if (entry.getName().endsWith("/metadata.properties")) {
          byte[] properties = withName(in.readAllBytes());
          content = new ByteArrayInputStream(properties);
          copy.setSize(properties.length);
        }
        out.putArchiveEntry(copy);
        content.transferTo(out);
        out.closeArchiveEntry();
      }
    }
  }

  private byte[] withName(byte[] properties) {
    return new String(properties, ISO_8859_1)
        .replaceFirst(
            "(?m)^segment\\.name\\s*=.*", Matcher.quoteReplacement("segment.name = " + name))
        .getBytes(ISO_8859_1);
  }

  private static OutputStream compress(String format, OutputStream out) throws IOException {
    if (!format.equals(CompressorStreamFactory.GZIP)) {
      return new CompressorStreamFactory().createCompressorOutputStream(format, out);
    }
    GzipParameters fast = new GzipParameters();
    fast.setCompressionLevel(Deflater.BEST_SPEED);
    fast.setBufferSize(1 << 16);
    return new GzipCompressorOutputStream(out, fast);
  }
}
