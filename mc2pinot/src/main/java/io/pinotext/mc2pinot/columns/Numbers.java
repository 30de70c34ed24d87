package io.pinotext.mc2pinot.columns;

import java.util.Arrays;

/** Integers as they are, and floating-point numbers as their IEEE bits. */
public final class Numbers implements Values {
  private long[] values;
  private int size;

  public Numbers(int capacity) {
    values = new long[capacity];
  }

  public long get(int index) {
    return values[index];
  }

  public void add(long value) {
    if (size == values.length) {
      values = Arrays.copyOf(values, Growth.next(size, size + 1L));
    }
    values[size++] = value;
  }

  @Override
  public void add(Values other, int index) {
    add(((Numbers) other).values[index]);
  }

  /** Adds {@code count} places at the end, and returns the array in which to fill them. */
  public long[] extend(int count) {
    if (count > values.length - size) {
      values = Arrays.copyOf(values, Growth.next(size, (long) size + count));
    }
    size += count;
    return values;
  }

  /** The backing array, which may be longer than {@link #size}. */
  public long[] array() {
    return values;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public long heapBytes() {
    return 8L * values.length;
  }

  @Override
  public void truncate(int size) {
    this.size = size;
  }

  @Override
  public Numbers emptyLike(int capacity) {
    return new Numbers(capacity);
  }
}
