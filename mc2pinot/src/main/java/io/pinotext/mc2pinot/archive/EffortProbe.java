package io.pinotext.mc2pinot.archive;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Chooses an {@link Effort} from a look at the middle of a stretch. */
final class EffortProbe {
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final int SAMPLE = 8 << 10;
  private static final int TABLE_BITS = 13;

  private final int[] counts = new int[256];
  private final long[] seen = new long[1 << TABLE_BITS];

  Effort choose(byte[] bytes, int length) {
    if (length < 2 * SAMPLE) {
      return Effort.SEARCH_FURTHER;
    }
    int from = (length - SAMPLE) / 2;
    double repeats = shareOfRepeats(bytes, from);
    if (repeats > 0.78) {
      return Effort.SEARCH_FURTHER;
    }
    if (repeats > 0.1) {
      return Effort.SEARCH;
    }
    return bitsPerByte(bytes, length) > 7.3 ? Effort.STORE : Effort.RECODE;
  }

  /** At how many places the next six bytes have occurred before. */
  private double shareOfRepeats(byte[] bytes, int from) {
    Arrays.fill(seen, -1);
    int repeats = 0;
    for (int at = from; at < from + SAMPLE; at++) {
      long next = (long) LONGS.get(bytes, at) << 16;
      int slot = (int) ((next * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - TABLE_BITS));
      repeats += seen[slot] == next ? 1 : 0;
      seen[slot] = next;
    }
    return (double) repeats / SAMPLE;
  }

  /** The entropy of single bytes, which is about what Huffman codes reach. */
  private double bitsPerByte(byte[] bytes, int length) {
    Arrays.fill(counts, 0);
    int total = 0;
    for (int at = 0; at < length; at += 17) {
      counts[bytes[at] & 0xFF]++;
      total++;
    }
    double bits = 0;
    for (int count : counts) {
      bits -= count == 0 ? 0 : count * Math.log((double) count / total);
    }
    return bits / total / Math.log(2);
  }
}
