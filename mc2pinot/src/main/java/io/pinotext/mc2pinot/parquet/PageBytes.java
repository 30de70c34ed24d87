package io.pinotext.mc2pinot.parquet;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** A position in a page. Reading past the end is an {@link IndexOutOfBoundsException}. */
final class PageBytes {
  /** Every page's array has this much room after the data, so bits can be loaded by the word. */
  static final int PADDING = 16;

  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private final byte[] array;
  private final int end;
  private int position;

  PageBytes(byte[] array, int from, int end) {
    this.array = array;
    this.position = from;
    this.end = end;
  }

  byte[] array() {
    return array;
  }

  int remaining() {
    return end - position;
  }

  /** Passes over some bytes, and returns where they start. */
  int take(long length) {
    if (length < 0 || length > end - position) {
      throw new IndexOutOfBoundsException("A page ends early");
    }
    int start = position;
    position += (int) length;
    return start;
  }

  /** Passes over some bytes, and returns them. */
  PageBytes split(int length) {
    int start = take(length);
    return new PageBytes(array, start, position);
  }

  int readByte() {
    return array[take(1)] & 0xFF;
  }

  int readInt() {
    return intAt(array, take(Integer.BYTES));
  }

  long readVarLong() {
    long value = 0;
    for (int shift = 0; shift < Long.SIZE; shift += 7) {
      int next = readByte();
      value |= (long) (next & 0x7F) << shift;
      if (next < 0x80) {
        return value;
      }
    }
    throw new IndexOutOfBoundsException("A number is too long");
  }

  long readZigZag() {
    long value = readVarLong();
    return value >>> 1 ^ -(value & 1);
  }

  static int intAt(byte[] bytes, int at) {
    return (int) INTS.get(bytes, at);
  }

  static long longAt(byte[] bytes, int at) {
    return (long) LONGS.get(bytes, at);
  }

  /** The 57 or more bits that start at a bit position. */
  static long bitsAt(byte[] bytes, long bit) {
    return longAt(bytes, (int) (bit >>> 3)) >>> (bit & 7);
  }
}
