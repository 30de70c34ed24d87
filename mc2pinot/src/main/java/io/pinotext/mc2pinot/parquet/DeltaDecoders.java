package io.pinotext.mc2pinot.parquet;

import io.pinotext.mc2pinot.columns.Numbers;
import io.pinotext.mc2pinot.columns.Texts;
import io.pinotext.mc2pinot.columns.Values;
import java.io.IOException;
import java.util.Arrays;
import java.util.Objects;

/** The encodings that store each value as its difference from the one before. */
final class DeltaDecoders {
  private DeltaDecoders() {}

  static ValueDecoder integers(PageBytes in, int most, boolean narrow) throws IOException {
    long[] decoded = decode(in, most);
    return new ValueDecoder() {
      private int next;

      @Override
      public void read(Values target, int count) {
        for (int i = 0; i < count; i++) {
          long value = decoded[next++];
          ((Numbers) target).add(narrow ? (int) value : value);
        }
      }
    };
  }

  /**
   * @param sharedPrefixes whether each value starts with some bytes of the one before
   */
  static ValueDecoder texts(PageBytes in, int most, boolean sharedPrefixes) throws IOException {
    long[] prefixes = sharedPrefixes ? decode(in, most) : null;
    long[] suffixes = decode(in, most);
    return new ValueDecoder() {
      private byte[] value = new byte[0];
      private int length;
      private int next;

      @Override
      public void read(Values target, int count) {
        for (int i = 0; i < count; i++, next++) {
          int prefix = prefixes == null ? 0 : Objects.checkIndex((int) prefixes[next], length + 1);
          int suffix = (int) suffixes[next];
          int start = in.take(suffix);
          length = prefix + suffix;
          if (length > value.length) {
            value = Arrays.copyOf(value, length + length / 2);
          }
          System.arraycopy(in.array(), start, value, prefix, suffix);
          ((Texts) target).add(value, 0, length);
        }
      }
    };
  }

  private static long[] decode(PageBytes in, int most) throws IOException {
    long blockSize = in.readVarLong();
    long miniBlocks = in.readVarLong();
    long count = in.readVarLong();
    long value = in.readZigZag();
    long miniSize = miniBlocks <= 0 ? 0 : blockSize / miniBlocks;
    if (count < 0 || count > most || miniSize <= 0 || miniSize > 1 << 24 || miniSize % 8 != 0) {
      throw new IOException("a page has a bad delta header");
    }
    long[] values = new long[(int) count];
    int next = 0;
    if (count > 0) {
      values[next++] = value;
    }
    byte[] bytes = in.array();
    while (next < count) {
      long least = in.readZigZag();
      int widths = in.take(miniBlocks);
      for (int mini = 0; mini < miniBlocks && next < count; mini++) {
        int width = Objects.checkIndex(bytes[widths + mini], Long.SIZE + 1);
        int used = (int) Math.min(miniSize, count - next);
        // Some writers leave out the padding of the last block.
        long needed = ((long) used * width + 7) / 8;
        long bit = 8L * in.take(Math.max(needed, Math.min(miniSize * width / 8, in.remaining())));
        for (int i = 0; i < used; i++, bit += width) {
          value += least + unpack(bytes, bit, width);
          values[next++] = value;
        }
      }
    }
    return values;
  }

  private static long unpack(byte[] bytes, long bit, int width) {
    long low = PageBytes.bitsAt(bytes, bit) & 0xFFFF_FFFFL;
    long bits = low | PageBytes.bitsAt(bytes, bit + Integer.SIZE) << Integer.SIZE;
    return width == Long.SIZE ? bits : bits & ((1L << width) - 1);
  }
}
