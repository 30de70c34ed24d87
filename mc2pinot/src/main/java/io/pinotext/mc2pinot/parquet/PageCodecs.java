package io.pinotext.mc2pinot.parquet;

import com.github.luben.zstd.Zstd;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;
import net.jpountz.lz4.LZ4Factory;
import org.apache.parquet.format.CompressionCodec;
import org.xerial.snappy.Snappy;

/** The compression codecs of Parquet. Each library is loaded when a page first needs it. */
final class PageCodecs {
  private PageCodecs() {}

  static boolean supports(CompressionCodec codec) {
    return codec != CompressionCodec.LZO && codec != CompressionCodec.BROTLI;
  }

  /** Decompresses all that remains of {@code in}, which must give exactly {@code length} bytes. */
  static PageBytes decompress(CompressionCodec codec, PageBytes in, int length, PageBuffers buffers)
      throws IOException {
    if (codec == CompressionCodec.UNCOMPRESSED || length == 0) {
      return in.split(length);
    }
    byte[] source = in.array();
    int size = in.remaining();
    int from = in.take(size);
    byte[] target = buffers.forDecompressed(length);
    long produced =
        switch (codec) {
          // Snappy does not check that the target is large enough.
          case SNAPPY ->
              Snappy.uncompressedLength(source, from, size) == length
                  ? Snappy.uncompress(source, from, size, target, 0)
                  : -1;
          case ZSTD -> Zstd.decompressByteArray(target, 0, length, source, from, size);
          case GZIP -> gunzip(source, from, size, target, length);
          case LZ4_RAW -> lz4(source, from, size, target, 0, length);
          case LZ4 -> framedLz4(source, from, size, target, length);
          default -> throw new IOException("pages cannot be compressed with " + codec);
        };
    if (produced != length) {
      throw new IOException("a page does not decompress to its stated size");
    }
    return new PageBytes(target, 0, length);
  }

  private static int gunzip(byte[] source, int from, int size, byte[] target, int length)
      throws IOException {
    try (InputStream in =
        new GZIPInputStream(new ByteArrayInputStream(source, from, size), 1 << 16)) {
      // Asking for one more reaches the checksum.
      return in.readNBytes(target, 0, length + 1);
    }
  }

  private static int lz4(byte[] source, int from, int size, byte[] target, int at, int room) {
    return LZ4Factory.safeInstance()
        .safeDecompressor()
        .decompress(source, from, size, target, at, room);
  }

  /** Hadoop puts two lengths before each block. Early C++ writers put none under this codec. */
  private static int framedLz4(byte[] source, int from, int size, byte[] target, int length) {
    ByteBuffer frames = ByteBuffer.wrap(source, from, size);
    int produced = 0;
    while (frames.remaining() >= 2 * Integer.BYTES) {
      int plain = frames.getInt();
      int packed = frames.getInt();
      if (plain < 0 || plain > length - produced || packed < 0 || packed > frames.remaining()) {
        return lz4(source, from, size, target, 0, length);
      }
      produced += lz4(source, frames.position(), packed, target, produced, plain);
      frames.position(frames.position() + packed);
    }
    return produced;
  }
}
