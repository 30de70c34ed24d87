package io.pinotext.mc2pinot.columns;

/** A stable sort of signed keys that carries an int along with each. */
public final class KeySort {
  private static final int FEW = 48;

  private KeySort() {}

  /** The numbers from 0 up to {@code count}. */
  public static int[] identity(int count) {
    int[] result = new int[count];
    for (int i = 0; i < count; i++) {
      result[i] = i;
    }
    return result;
  }

  /** Sorts both arrays between {@code from} and {@code to} by the keys. */
  public static void sort(long[] keys, int[] payload, int from, int to) {
    if (to - from <= FEW) {
      sortByInsertion(keys, payload, from, to);
      return;
    }
    long varying = 0;
    for (int i = from; i < to; i++) {
      varying |= keys[i] ^ keys[from];
    }
    long[] sortedKeys = new long[to - from];
    int[] sortedPayload = new int[to - from];
    for (int shift = 0; shift < Long.SIZE; shift += Byte.SIZE) {
      if ((varying >>> shift & 0xFF) != 0) {
        sortByByte(keys, payload, from, shift, sortedKeys, sortedPayload);
        System.arraycopy(sortedKeys, 0, keys, from, to - from);
        System.arraycopy(sortedPayload, 0, payload, from, to - from);
      }
    }
  }

  private static void sortByByte(
      long[] keys, int[] payload, int from, int shift, long[] sortedKeys, int[] sortedPayload) {
    int to = from + sortedKeys.length;
    int[] next = new int[257];
    for (int i = from; i < to; i++) {
      next[digit(keys[i], shift) + 1]++;
    }
    for (int digit = 0; digit < 256; digit++) {
      next[digit + 1] += next[digit];
    }
    for (int i = from; i < to; i++) {
      int place = next[digit(keys[i], shift)]++;
      sortedKeys[place] = keys[i];
      sortedPayload[place] = payload[i];
    }
  }

  private static int digit(long key, int shift) {
    return (int) ((key ^ Long.MIN_VALUE) >>> shift) & 0xFF;
  }

  private static void sortByInsertion(long[] keys, int[] payload, int from, int to) {
    for (int i = from + 1; i < to; i++) {
      long key = keys[i];
      int carried = payload[i];
      int place = i;
      for (; place > from && keys[place - 1] > key; place--) {
        keys[place] = keys[place - 1];
        payload[place] = payload[place - 1];
      }
      keys[place] = key;
      payload[place] = carried;
    }
  }
}
