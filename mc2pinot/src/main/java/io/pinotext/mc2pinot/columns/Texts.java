package io.pinotext.mc2pinot.columns;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** Strings of bytes, end to end in one array. */
public final class Texts implements Values {
  private byte[] bytes;
  private int[] offsets;
  private int size;

  public Texts(int capacity, int byteCapacity) {
    bytes = new byte[byteCapacity];
    offsets = new int[capacity + 1];
  }

  /** Takes over the arrays. Value i spans {@code offsets[i]} to {@code offsets[i + 1]}. */
  Texts(byte[] bytes, int[] offsets) {
    this.bytes = bytes;
    this.offsets = offsets;
    size = offsets.length - 1;
  }

  /** The backing array. */
  public byte[] bytes() {
    return bytes;
  }

  public int start(int index) {
    return offsets[index];
  }

  public int end(int index) {
    return offsets[index + 1];
  }

  public int length(int index) {
    return offsets[index + 1] - offsets[index];
  }

  public int totalLength() {
    return offsets[size];
  }

  public byte[] copy(int index) {
    return Arrays.copyOfRange(bytes, start(index), end(index));
  }

  public String string(int index) {
    return new String(bytes, start(index), length(index), UTF_8);
  }

  public void add(byte[] value) {
    add(value, 0, value.length);
  }

  public void add(byte[] source, int from, int length) {
    int start = extend(length);
    System.arraycopy(source, from, bytes, start, length);
  }

  @Override
  public void add(Values other, int index) {
    Texts texts = (Texts) other;
    add(texts.bytes, texts.start(index), texts.length(index));
  }

  /** Adds a value of this length, and returns where in {@link #bytes} to fill it in. */
  public int extend(int length) {
    int start = offsets[size];
    if (length > bytes.length - start) {
      reserve(Growth.next(start, (long) start + length));
    }
    if (size + 1 == offsets.length) {
      offsets = Arrays.copyOf(offsets, Growth.next(size, size + 2L));
    }
    offsets[++size] = start + length;
    return start;
  }

  /** Makes room for this many bytes in all. */
  public void reserve(int byteCapacity) {
    if (byteCapacity > bytes.length) {
      bytes = Arrays.copyOf(bytes, byteCapacity);
    }
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public long heapBytes() {
    return bytes.length + 4L * offsets.length;
  }

  @Override
  public void truncate(int size) {
    this.size = size;
  }

  @Override
  public Texts emptyLike(int capacity) {
    long expected = size == 0 ? 0 : (long) totalLength() * capacity / size;
    return new Texts(capacity, (int) Math.min(expected + expected / 16, 1 << 26));
  }
}
