package io.pinotext.mc2pinot.archive;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.EnumMap;
import java.util.Map;
import java.util.zip.CRC32;
import java.util.zip.Deflater;
import org.jspecify.annotations.Nullable;

/**
 * Writes ordinary gzip, and spends on each stretch of bytes only the effort that pays there. Much
 * of a segment is bit-packed or already compressed, and searching that for repeats finds none.
 */
final class AdaptiveGzipOutputStream extends OutputStream {
  private static final byte[] HEADER = {0x1F, (byte) 0x8B, Deflater.DEFLATED, 0, 0, 0, 0, 0, 0, -1};
  private static final int STRETCH = 128 << 10;

  private final OutputStream out;
  private final Map<Effort, Deflater> deflaters = new EnumMap<>(Effort.class);
  private final EffortProbe probe = new EffortProbe();
  private final byte[] stretch = new byte[STRETCH];
  private final byte[] packed = new byte[STRETCH + 1024];
  private final CRC32 crc = new CRC32();
  private @Nullable Effort lastEffort;
  private int filled;
  private long total;
  private boolean closed;

  AdaptiveGzipOutputStream(OutputStream out) throws IOException {
    this.out = out;
    out.write(HEADER);
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int from, int length) throws IOException {
    for (int done = 0; done < length; ) {
      int step = Math.min(length - done, STRETCH - filled);
      System.arraycopy(bytes, from + done, stretch, filled, step);
      filled += step;
      done += step;
      if (filled == STRETCH) {
        deflate(false);
      }
    }
  }

  /** A flush ends on a whole byte, so another deflater with no history can carry on from there. */
  private void deflate(boolean last) throws IOException {
    Effort effort = probe.choose(stretch, filled);
    Deflater deflater = deflaters.computeIfAbsent(effort, Effort::newDeflater);
    if (effort != lastEffort) {
      deflater.reset();
      lastEffort = effort;
    }
    deflater.setInput(stretch, 0, filled);
    if (last) {
      deflater.finish();
    }
    int length;
    do {
      length = deflater.deflate(packed, 0, packed.length, Deflater.SYNC_FLUSH);
      out.write(packed, 0, length);
    } while (last ? !deflater.finished() : length == packed.length || !deflater.needsInput());
    crc.update(stretch, 0, filled);
    total += filled;
    filled = 0;
  }

  @Override
  public void close() throws IOException {
    if (closed) {
      return;
    }
    closed = true;
    try (out) {
      deflate(true);
      ByteBuffer trailer = ByteBuffer.allocate(8).order(ByteOrder.LITTLE_ENDIAN);
      out.write(trailer.putInt((int) crc.getValue()).putInt((int) total).array());
    } finally {
      deflaters.values().forEach(Deflater::end);
    }
  }
}
