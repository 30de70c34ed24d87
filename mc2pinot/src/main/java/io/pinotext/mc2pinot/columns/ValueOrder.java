package io.pinotext.mc2pinot.columns;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.math.BigDecimal;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.apache.pinot.spi.data.FieldSpec.DataType;

/** The order in which Pinot keeps the values of a stored type. */
public final class ValueOrder {
  /** A key holds this many bytes of a text, and in its last byte how many of them exist. */
  private static final int KEY_BYTES = 7;

  private static final long HIGH_BITS = 0x8080_8080_8080_8080L;
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

  private final DataType type;
  private final Values values;

  public ValueOrder(DataType storedType, Values values) {
    this.type = storedType;
    this.values = values;
  }

  public int compare(int left, int right) {
    if (values instanceof Numbers numbers) {
      return Long.compare(key(numbers.get(left)), key(numbers.get(right)));
    }
    if (type == DataType.BIG_DECIMAL) {
      return decimal(left).compareTo(decimal(right));
    }
    Texts texts = (Texts) values;
    byte[] bytes = texts.bytes();
    int leftStart = texts.start(left);
    int rightStart = texts.start(right);
    int at =
        Arrays.mismatch(bytes, leftStart, texts.end(left), bytes, rightStart, texts.end(right));
    return at < 0 || at == texts.length(left) || at == texts.length(right)
        ? texts.length(left) - texts.length(right)
        : weight(bytes[leftStart + at]) - weight(bytes[rightStart + at]);
  }

  /** The places of the values, from the least value to the greatest. */
  public int[] sorted() {
    int[] order = KeySort.identity(values.size());
    if (values instanceof Numbers numbers) {
      long[] keys = new long[order.length];
      for (int i = 0; i < keys.length; i++) {
        keys[i] = key(numbers.get(i));
      }
      KeySort.sort(keys, order, 0, order.length);
    } else if (type == DataType.BIG_DECIMAL) {
      BigDecimal[] decimals = new BigDecimal[order.length];
      Arrays.setAll(decimals, this::decimal);
      IntArrays.mergeSort(order, (left, right) -> decimals[left].compareTo(decimals[right]));
    } else {
      sortTexts((Texts) values, order);
    }
    return order;
  }

  /** For each place, the position that it has in {@code sorted}. */
  public static int[] ranks(int[] sorted) {
    int[] ranks = new int[sorted.length];
    for (int rank = 0; rank < sorted.length; rank++) {
      ranks[sorted[rank]] = rank;
    }
    return ranks;
  }

  /** Sorts by the first bytes, then each run of ties by the next ones. */
  private void sortTexts(Texts texts, int[] order) {
    long[] keys = new long[order.length];
    IntArrayList runs = IntArrayList.of(0, order.length, 0);
    while (!runs.isEmpty()) {
      int depth = runs.popInt();
      int to = runs.popInt();
      int from = runs.popInt();
      for (int i = from; i < to; i++) {
        keys[i] = key(texts, order[i], depth);
      }
      KeySort.sort(keys, order, from, to);
      int runStart = from;
      for (int i = from + 1; i <= to; i++) {
        if (i == to || keys[i] != keys[runStart]) {
          if (i - runStart > 1 && (keys[runStart] & 0xFF) == KEY_BYTES) {
            runs.push(runStart);
            runs.push(i);
            runs.push(depth + KEY_BYTES);
          }
          runStart = i;
        }
      }
    }
  }

  private long key(Texts texts, int index, int depth) {
    byte[] bytes = texts.bytes();
    int start = texts.start(index) + depth;
    int count = Math.min(KEY_BYTES, texts.end(index) - start);
    if (count == KEY_BYTES && start <= bytes.length - Long.BYTES) {
      long word = (long) WORDS.get(bytes, start) & ~0xFFL;
      if ((word & HIGH_BITS) == 0) {
        return (word | KEY_BYTES) ^ Long.MIN_VALUE;
      }
    }
    long key = count;
    for (int i = 0; i < count; i++) {
      key |= (long) weight(bytes[start + i]) << 8 * (KEY_BYTES - i);
    }
    return key ^ Long.MIN_VALUE;
  }

  /**
   * Pinot compares strings by UTF-16 unit. That is the order of their UTF-8 bytes, except that
   * U+E000 to U+FFFF, which start with 0xEE and 0xEF, come after every surrogate pair.
   */
  private int weight(byte value) {
    int unsigned = value & 0xFF;
    return (unsigned & 0xFE) == 0xEE && type == DataType.STRING ? unsigned + 0x10 : unsigned;
  }

  private long key(long number) {
    boolean floating = type == DataType.FLOAT || type == DataType.DOUBLE;
    return floating && number < 0 ? number ^ Long.MAX_VALUE : number;
  }

  private BigDecimal decimal(int index) {
    return (BigDecimal) StoredValues.get(DataType.BIG_DECIMAL, values, index);
  }
}
