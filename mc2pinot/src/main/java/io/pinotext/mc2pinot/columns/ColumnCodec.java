package io.pinotext.mc2pinot.columns;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * Columns as bytes, for spill files and shuffles. The bytes never outlive a run, so the layout has
 * no version. Integers take the fewest whole bytes that their range allows.
 */
public final class ColumnCodec {
  private static final int MULTI_VALUE = 1;
  private static final int HAS_IDS = 2;
  private static final int TEXTS = 4;
  private static final int WIDE_NUMBERS = 8;

  private ByteBuffer scratch = ByteBuffer.allocate(0);

  /** The columns, one after the other. */
  public byte[] encode(List<Column> columns) {
    List<Column> compacted = new ArrayList<>(columns.size());
    long bound = 0;
    for (Column column : columns) {
      Column compact = column.compact();
      compacted.add(compact);
      Values values = compact.values();
      bound += 64L + compact.rows() / 8 + 8L * values.size();
      bound += compact.isMultiValue() ? 4L * compact.rows() : 0;
      bound += compact.ids() == null ? 0 : 4L * compact.entries();
      bound += values instanceof Texts texts ? texts.totalLength() : 0;
    }
    if (bound > scratch.capacity()) {
      scratch =
          ByteBuffer.allocate(Growth.exactly(bound + bound / 4)).order(ByteOrder.LITTLE_ENDIAN);
    }
    scratch.clear();
    for (Column column : compacted) {
      write(column, scratch);
    }
    return Arrays.copyOf(scratch.array(), scratch.position());
  }

  private static void write(Column column, ByteBuffer out) {
    int flagsAt = out.position();
    byte[] nulls = column.nulls().toByteArray();
    out.put((byte) 0).putInt(column.rows()).putInt(nulls.length).put(nulls);
    int flags = 0;
    if (column.isMultiValue()) {
      flags |= MULTI_VALUE;
      int[] starts = column.starts();
      int[] counts = new int[column.rows()];
      for (int row = 0; row < counts.length; row++) {
        counts[row] = starts[row + 1] - starts[row];
      }
      writeInts(counts, out);
    }
    int[] ids = column.ids();
    if (ids != null) {
      flags |= HAS_IDS;
      writeInts(ids, out);
    }
    if (column.values() instanceof Texts texts) {
      flags |= TEXTS;
      int[] lengths = new int[texts.size()];
      for (int i = 0; i < lengths.length; i++) {
        lengths[i] = texts.length(i);
      }
      writeInts(lengths, out);
      out.put(texts.bytes(), 0, texts.totalLength());
    } else {
      flags |= writeNumbers((Numbers) column.values(), out);
    }
    out.put(flagsAt, (byte) flags);
  }

  private static int writeNumbers(Numbers numbers, ByteBuffer out) {
    long[] values = numbers.array();
    int size = numbers.size();
    long min = Long.MAX_VALUE;
    long max = Long.MIN_VALUE;
    for (int i = 0; i < size; i++) {
      min = Math.min(min, values[i]);
      max = Math.max(max, values[i]);
    }
    if ((max - min) >>> Integer.SIZE != 0) {
      out.putInt(size).asLongBuffer().put(values, 0, size);
      out.position(out.position() + size * Long.BYTES);
      return WIDE_NUMBERS;
    }
    int[] offsets = new int[size];
    for (int i = 0; i < size; i++) {
      offsets[i] = (int) (values[i] - min);
    }
    writeInts(offsets, out.putLong(min));
    return 0;
  }

  private static void writeInts(int[] values, ByteBuffer out) {
    int bits = 0;
    for (int value : values) {
      bits |= value;
    }
    int width = bits >>> 8 == 0 ? 1 : bits >>> 16 == 0 ? 2 : 4;
    out.putInt(values.length).put((byte) width);
    byte[] bytes = out.array();
    int at = out.position();
    if (width == 4) {
      out.asIntBuffer().put(values);
    } else {
      for (int plane = 0; plane < width; plane++) {
        for (int i = 0; i < values.length; i++) {
          bytes[at + plane * values.length + i] = (byte) (values[i] >>> 8 * plane);
        }
      }
    }
    out.position(at + width * values.length);
  }

  /** Reads one column from a buffer that wraps a whole array. */
  public static Column decode(ByteBuffer in) {
    int flags = in.order(ByteOrder.LITTLE_ENDIAN).get();
    int rows = in.getInt();
    BitSet nulls = BitSet.valueOf(readBytes(in, in.getInt()));
    int[] starts = (flags & MULTI_VALUE) == 0 ? null : runningSums(readInts(in));
    int[] ids = (flags & HAS_IDS) == 0 ? null : readInts(in);
    if ((flags & TEXTS) == 0) {
      return new Column(rows, nulls, starts, ids, readNumbers(in, (flags & WIDE_NUMBERS) != 0));
    }
    int[] offsets = runningSums(readInts(in));
    Texts texts = new Texts(readBytes(in, offsets[offsets.length - 1]), offsets);
    return new Column(rows, nulls, starts, ids, texts);
  }

  private static Numbers readNumbers(ByteBuffer in, boolean wide) {
    if (wide) {
      int size = in.getInt();
      Numbers numbers = new Numbers(size);
      in.asLongBuffer().get(numbers.extend(size));
      in.position(in.position() + size * Long.BYTES);
      return numbers;
    }
    long min = in.getLong();
    int[] offsets = readInts(in);
    Numbers numbers = new Numbers(offsets.length);
    long[] values = numbers.extend(offsets.length);
    for (int i = 0; i < offsets.length; i++) {
      values[i] = min + Integer.toUnsignedLong(offsets[i]);
    }
    return numbers;
  }

  private static int[] readInts(ByteBuffer in) {
    int[] values = new int[in.getInt()];
    int width = in.get();
    byte[] bytes = in.array();
    int at = in.position();
    if (width == 4) {
      in.asIntBuffer().get(values);
    } else {
      for (int plane = 0; plane < width; plane++) {
        for (int i = 0; i < values.length; i++) {
          values[i] |= (bytes[at + plane * values.length + i] & 0xFF) << 8 * plane;
        }
      }
    }
    in.position(at + width * values.length);
    return values;
  }

  private static byte[] readBytes(ByteBuffer in, int length) {
    byte[] bytes = new byte[length];
    in.get(bytes);
    return bytes;
  }

  private static int[] runningSums(int[] counts) {
    int[] sums = new int[counts.length + 1];
    for (int i = 0; i < counts.length; i++) {
      sums[i + 1] = sums[i] + counts[i];
    }
    return sums;
  }
}
