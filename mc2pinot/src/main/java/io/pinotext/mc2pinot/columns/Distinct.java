package io.pinotext.mc2pinot.columns;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Numbers the distinct values of a column in the order in which they first appear. */
final class Distinct {
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;
  private static final int LARGEST_TABLE = 1 << 30;
  private static final int HASHED_AHEAD = 256;

  private final Values values;
  private final int totalEntries;
  private final int[] hashes = new int[HASHED_AHEAD];

  /** Open addressing. A slot holds a value's hash above its id plus one, or zero. */
  private long[] slots = new long[256];

  private boolean presized;

  Distinct(Values values, int totalEntries) {
    this.values = values;
    this.totalEntries = totalEntries;
  }

  Values values() {
    return values;
  }

  /**
   * Once a fair sample has been nearly all distinct, takes the room for the rest in one step, which
   * spares both the rehashing and the half-empty arrays of repeated doubling.
   */
  void expectMoreAfter(int entriesSeen) {
    if (presized || entriesSeen < totalEntries / 16 || values.size() < entriesSeen * 0.9) {
      return;
    }
    presized = true;
    double factor = (double) totalEntries / Math.max(1, entriesSeen);
    long wanted = Long.highestOneBit((long) (values.size() * factor * 1.5) + 1) * 2;
    resize((int) Math.min(LARGEST_TABLE, Math.max(slots.length, wanted)));
    if (values instanceof Texts texts) {
      texts.reserve((int) Math.min(Growth.LONGEST_ARRAY, texts.totalLength() * factor * 1.05));
    }
  }

  /** Hashing ahead leaves a loop short enough for its cache misses to overlap. */
  void idsOf(Values source, int[] target, int at) {
    for (int from = 0; from < source.size(); from += HASHED_AHEAD) {
      int count = Math.min(HASHED_AHEAD, source.size() - from);
      for (int i = 0; i < count; i++) {
        hashes[i] = hash(source, from + i);
      }
      for (int i = 0; i < count; i++) {
        target[at + from + i] = find(source, from + i, hashes[i]);
      }
    }
  }

  int idOf(Values source, int index) {
    return find(source, index, hash(source, index));
  }

  private int find(Values source, int index, int hash) {
    int mask = slots.length - 1;
    int slot = hash & mask;
    for (long held = slots[slot]; held != 0; held = slots[slot]) {
      if ((int) (held >>> 32) == hash && same((int) held - 1, source, index)) {
        return (int) held - 1;
      }
      slot = (slot + 1) & mask;
    }
    values.add(source, index);
    int size = values.size();
    slots[slot] = (long) hash << 32 | size;
    if (size > slots.length / 3 * 2) {
      resize(Growth.exactly(slots.length * 2L));
    }
    return size - 1;
  }

  private boolean same(int id, Values source, int index) {
    if (source instanceof Numbers numbers) {
      return numbers.get(index) == ((Numbers) values).get(id);
    }
    Texts known = (Texts) values;
    Texts texts = (Texts) source;
    return Arrays.equals(
        known.bytes(),
        known.start(id),
        known.end(id),
        texts.bytes(),
        texts.start(index),
        texts.end(index));
  }

  private void resize(int capacity) {
    long[] resized = new long[capacity];
    for (long held : slots) {
      if (held != 0) {
        int slot = (int) (held >>> 32) & (capacity - 1);
        while (resized[slot] != 0) {
          slot = (slot + 1) & (capacity - 1);
        }
        resized[slot] = held;
      }
    }
    slots = resized;
  }

  private static int hash(Values source, int index) {
    long hash;
    if (source instanceof Numbers numbers) {
      hash = mix(numbers.get(index));
    } else {
      Texts texts = (Texts) source;
      hash = hash(texts.bytes(), texts.start(index), texts.end(index));
    }
    return (int) ((hash * GOLDEN_RATIO) >>> 32);
  }

  private static long hash(byte[] bytes, int from, int to) {
    long hash = to - from;
    int at = from;
    for (; at <= to - Long.BYTES; at += Long.BYTES) {
      hash = mix(hash ^ (long) LONGS.get(bytes, at));
    }
    long tail = 0;
    if (at <= bytes.length - Long.BYTES) {
      tail = (long) LONGS.get(bytes, at) & ((1L << 8 * (to - at)) - 1);
    } else {
      for (int i = to - 1; i >= at; i--) {
        tail = tail << 8 | (bytes[i] & 0xFF);
      }
    }
    return mix(hash + tail * 31);
  }

  private static long mix(long value) {
    long product = (value ^ value >>> 32) * GOLDEN_RATIO;
    return product ^ product >>> 29;
  }
}
