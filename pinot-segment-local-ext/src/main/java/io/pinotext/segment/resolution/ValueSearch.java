package io.pinotext.segment.resolution;

import java.util.Arrays;
import org.apache.pinot.segment.spi.datasource.DataSource;
import org.apache.pinot.segment.spi.index.reader.Dictionary;
import org.apache.pinot.segment.spi.index.reader.ForwardIndexReader;
import org.apache.pinot.segment.spi.index.reader.ForwardIndexReaderContext;
import org.apache.pinot.segment.spi.index.reader.InvertedIndexReader;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.buffer.ImmutableRoaringBitmap;

/** Looks for a value among a column's stored rows. */
final class ValueSearch {
  private static final int BATCH = 4096;

  private ValueSearch() {}

  /** Whether a row from {@code start} up to {@code end} that is not excluded holds the value. */
  static boolean findsOutside(
      ImmutableRoaringBitmap excluded, DataSource column, Object value, int start, int end) {
    Dictionary dictionary = column.getDictionary();
    int id = dictionary == null ? -1 : ConvertedDictionary.lookUp(dictionary, value);
    if (dictionary != null && id < 0) {
      return false;
    }
    InvertedIndexReader<?> inverted = column.getInvertedIndex();
    if (dictionary != null && inverted != null) {
      return ImmutableRoaringBitmap.andNot(ConvertedInvertedIndex.rowsOf(inverted, id), excluded)
          .intersects(start, end);
    }
    ForwardIndexReader<?> forward = column.getForwardIndex();
    return forward != null && scan(excluded, forward, dictionary, value, id, start, end);
  }

  @SuppressWarnings("NullAway") // A reader takes back the null context that it gave.
  private static <C extends ForwardIndexReaderContext> boolean scan(
      ImmutableRoaringBitmap excluded,
      ForwardIndexReader<C> forward,
      @Nullable Dictionary dictionary,
      Object value,
      int id,
      int start,
      int end) {
    StoredRows<C> stored = new StoredRows<>(forward, dictionary);
    int[] rows = new int[BATCH];
    boolean[] suspect = new boolean[BATCH];
    Arrays.fill(suspect, true);
    try (C context = forward.createContext()) {
      int[] ids = new int[BATCH];
      double[] numbers = new double[BATCH];
      for (int first = start; first < end; first += BATCH) {
        int length = Math.min(BATCH, end - first);
        for (int i = 0; i < length; i++) {
          rows[i] = first + i;
        }
        // A bulk read rules out nearly all rows; the rest are compared exactly.
        if (forward.isSingleValue() && dictionary != null) {
          forward.readDictIds(rows, length, ids, context);
          for (int i = 0; i < length; i++) {
            suspect[i] = ids[i] == id;
          }
        } else if (forward.isSingleValue() && value instanceof Number) {
          double number = ((Number) value).doubleValue();
          forward.readValuesSV(rows, length, numbers, context);
          for (int i = 0; i < length; i++) {
            suspect[i] = numbers[i] == number;
          }
        }
        for (int i = 0; i < length; i++) {
          if (suspect[i] && !excluded.contains(rows[i])) {
            for (Object element : stored.list(rows[i], context)) {
              if (Values.same(value, element)) {
                return true;
              }
            }
          }
        }
      }
    }
    return false;
  }
}
