package io.pinotext.mc2pinot.columns;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** Numbers the distinct values of a column in the order in which they first appear. */
final class Distinct {
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;
  private static final int LARGEST_TABLE = 1 << 30;
  private static final int HASHED_AHEAD = 256;

  private final Values values;
  private final int totalEntries;
  private final int[] hashes = new int[HASHED_AHEAD + 1];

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

  /**
   * Looks up {@code count} values.
   *
   * @param indexes which of the source's values, or null for the first ones
   */
  void idsOf(Values source, int @Nullable [] indexes, int count, int[] target, int at) {
    for (int from = 0; from < count; from += HASHED_AHEAD) {
      int step = Math.min(HASHED_AHEAD, count - from);
      for (int i = 0; i < step; i++) {
        target[at + from + i] = indexes == null ? from + i : indexes[from + i];
      }
      hashAhead(source, target, at + from, step);
      findAll(source, target, at + from, step);
    }
  }

  /** Touches the slots of many values before any is probed, so that cache misses overlap. */
  private void hashAhead(Values source, int[] indexes, int at, int count) {
    for (int i = 0; i < count; i++) {
      hashes[i] = hash(source, indexes[at + i]);
    }
    long touched = 0;
    for (int i = 0; i < count; i++) {
      touched += slots[hashes[i] & (slots.length - 1)];
    }
    // Keeping the sum stops the JIT from dropping the loads.
    hashes[HASHED_AHEAD] = (int) touched;
  }

  /** Replaces each index with its value's id. */
  private void findAll(Values source, int[] indexes, int at, int count) {
    for (int i = 0; i < count; i++) {
      indexes[at + i] = find(source, indexes[at + i], hashes[i]);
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
    int length = texts.length(index);
    if (length != known.length(id)) {
      return false;
    }
    long difference = 0;
    for (int at = 0; at < length; at += Long.BYTES) {
      difference |=
          word(texts.bytes(), texts.start(index) + at, length - at)
              ^ word(known.bytes(), known.start(id) + at, length - at);
    }
    return difference == 0;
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
    long hash = (to - from) * GOLDEN_RATIO;
    for (int at = from; at < to; at += Long.BYTES) {
      hash = mix(hash + word(bytes, at, to - at));
    }
    return hash;
  }

  /** Up to eight of the {@code length} bytes that start at a place. */
  private static long word(byte[] bytes, int at, int length) {
    if (at <= bytes.length - Long.BYTES) {
      return (long) LONGS.get(bytes, at) & -1L >>> Long.SIZE - 8 * Math.min(length, Long.BYTES);
    }
    long word = 0;
    for (int i = length - 1; i >= 0; i--) {
      word = word << 8 | (bytes[at + i] & 0xFF);
    }
    return word;
  }

  private static long mix(long value) {
    long product = (value ^ value >>> 32) * GOLDEN_RATIO;
    return product ^ product >>> 29;
  }
}
