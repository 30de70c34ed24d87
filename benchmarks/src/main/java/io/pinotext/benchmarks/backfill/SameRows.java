package io.pinotext.benchmarks.backfill;

import com.google.common.hash.Hashing;
import com.google.common.io.MoreFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.LongStream;
import org.apache.commons.io.FileUtils;
import org.apache.pinot.common.utils.TarCompressionUtils;
import org.apache.pinot.segment.local.indexsegment.immutable.ImmutableSegmentLoader;
import org.apache.pinot.segment.local.segment.readers.PinotSegmentColumnReader;
import org.apache.pinot.segment.spi.ImmutableSegment;
import org.apache.pinot.spi.utils.ReadMode;

/** Checks with Pinot's own readers that two sets of archives hold the same rows, in any order. */
final class SameRows {
  private static final long ODD = 0x9E3779B97F4A7C15L;

  /** A digest of one unpacked segment. Digests are added up. */
  @FunctionalInterface
  private interface Digest {
    long of(File segment) throws Exception;
  }

  private SameRows() {}

  static void require(List<Path> left, List<Path> right) {
    // Segments whose indexes match byte for byte need not be read row by row.
    if (sum(left, SameRows::ofIndexes) != sum(right, SameRows::ofIndexes)
        && sum(left, SameRows::ofRows) != sum(right, SameRows::ofRows)) {
      throw new IllegalStateException("The two sides hold different rows");
    }
  }

  private static long sum(List<Path> archives, Digest digest) {
    return archives.parallelStream().mapToLong(archive -> digest(archive, digest)).sum();
  }

  private static long digest(Path archive, Digest digest) {
    File folder = new File(archive + ".unpacked");
    try {
      return digest.of(TarCompressionUtils.untar(archive.toFile(), folder).get(0));
    } catch (Exception e) {
      throw new IllegalStateException("Pinot cannot read " + archive, e);
    } finally {
      FileUtils.deleteQuietly(folder);
    }
  }

  private static long ofIndexes(File segment) throws IOException {
    return MoreFiles.asByteSource(segment.toPath().resolve("v3/columns.psf"))
        .hash(Hashing.murmur3_128())
        .asLong();
  }

  private static long ofRows(File directory) throws Exception {
    ImmutableSegment segment = ImmutableSegmentLoader.load(directory, ReadMode.mmap);
    try {
      long[] rows = new long[segment.getSegmentMetadata().getTotalDocs()];
      for (String column : new TreeSet<>(segment.getPhysicalColumnNames())) {
        try (PinotSegmentColumnReader reader = new PinotSegmentColumnReader(segment, column)) {
          for (int row = 0; row < rows.length; row++) {
            Object value = reader.getValue(row);
            int hash = value instanceof Object[] list ? Arrays.hashCode(list) : value.hashCode();
            long mixed = (rows[row] + 2L * hash + (reader.isNull(row) ? 1 : 0)) * ODD;
            rows[row] = mixed ^ mixed >>> 31;
          }
        }
      }
      return LongStream.of(rows).sum();
    } finally {
      segment.destroy();
    }
  }
}
