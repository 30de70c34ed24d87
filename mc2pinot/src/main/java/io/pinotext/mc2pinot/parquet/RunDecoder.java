package io.pinotext.mc2pinot.parquet;

import java.util.Arrays;
import java.util.Objects;

/** Decodes the mix of repeated and bit-packed runs in which levels and dictionary ids come. */
final class RunDecoder {
  private final PageBytes in;
  private final int width;
  private long left;
  private boolean packed;
  private int repeated;
  private long bit;

  RunDecoder(PageBytes in, int width) {
    this.in = in;
    this.width = Objects.checkIndex(width, Integer.SIZE + 1);
  }

  /** A decoder of levels up to {@code highest}. */
  static RunDecoder ofLevels(PageBytes in, int highest) {
    return new RunDecoder(in, Integer.SIZE - Integer.numberOfLeadingZeros(highest));
  }

  /** A decoder of plain booleans, which are one bit-packed run without its header. */
  static RunDecoder ofBits(PageBytes in) {
    RunDecoder decoder = new RunDecoder(in, 1);
    decoder.packed = true;
    decoder.left = (long) in.remaining() * Byte.SIZE;
    decoder.bit = (long) in.take(in.remaining()) * Byte.SIZE;
    return decoder;
  }

  void read(int[] target, int from, int count) {
    int end = from + count;
    for (int at = from; at < end; ) {
      if (left == 0) {
        startRun();
      }
      int step = (int) Math.min(left, end - at);
      if (packed) {
        unpack(target, at, at + step);
      } else {
        Arrays.fill(target, at, at + step, repeated);
      }
      at += step;
      left -= step;
    }
  }

  private void unpack(int[] target, int from, int to) {
    byte[] bytes = in.array();
    long mask = (1L << width) - 1;
    long next = bit;
    for (int i = from; i < to; i++) {
      target[i] = (int) (PageBytes.bitsAt(bytes, next) & mask);
      next += width;
    }
    bit = next;
  }

  private void startRun() {
    long header = in.readVarLong() & 0xFFFF_FFFFL;
    packed = (header & 1) == 1;
    left = header >>> 1;
    if (packed) {
      // Some writers leave out the padding of the last run.
      long length = Math.min(left * width, in.remaining());
      left = width == 0 ? left * Byte.SIZE : length * Byte.SIZE / width;
      bit = (long) in.take(length) * Byte.SIZE;
    } else {
      repeated = 0;
      for (int shift = 0; shift < width; shift += Byte.SIZE) {
        repeated |= in.readByte() << shift;
      }
    }
  }
}
