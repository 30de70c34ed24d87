package io.pinotext.segment.resolution;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.pinot.segment.local.realtime.impl.dictionary.MutableDictionaryFactory;
import org.apache.pinot.segment.spi.index.mutable.MutableDictionary;
import org.apache.pinot.segment.spi.index.reader.Dictionary;
import org.apache.pinot.segment.spi.index.reader.InvertedIndexReader;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.buffer.ImmutableRoaringBitmap;
import org.roaringbitmap.buffer.MutableRoaringBitmap;

/**
 * A new dictionary for a column whose stored entries merge, as LONGs beyond 2^53 do as DOUBLEs.
 * Such a column is quicker to scan as a raw one, and this takes heap for each entry. So it is built
 * only for a query that cannot do without, and goes with that query.
 */
final class MergedDictionary {
  private final MutableDictionary values;
  private final int[] idsOfStored;
  private final @Nullable ImmutableRoaringBitmap missingRows;
  private final int idOfMissing;

  /** Takes {@code missingRows} when the conversion has no marker to tell them by. */
  MergedDictionary(
      Dictionary stored, ValueConversion conversion, @Nullable ImmutableRoaringBitmap missingRows) {
    this.missingRows = missingRows;
    values = empty(conversion.change().declared().getDataType());
    idsOfStored = new int[stored.length()];
    Arrays.setAll(idsOfStored, id -> values.index(conversion.convert(stored.get(id))));
    idOfMissing =
        missingRows == null ? Dictionary.NULL_VALUE_INDEX : values.index(conversion.missing());
  }

  /** False if some entry is refused. The query may never reach its rows. */
  static boolean converts(Dictionary stored, ValueConversion conversion) {
    return IntStream.range(0, stored.length())
        .mapToObj(stored::get)
        .allMatch(
            value ->
                value.equals(conversion.marker()) || conversion.change().convert(value) != null);
  }

  @SuppressWarnings("NullAway") // A dictionary on the heap has no use for a memory manager.
  static MutableDictionary empty(DataType type) {
    return MutableDictionaryFactory.getMutableDictionary(
        type.getStoredType(), false, null, 0, 0, "");
  }

  Dictionary values() {
    return values;
  }

  /** The new id of a value in a row. */
  int idOf(int storedId, int row) {
    return missingRows != null && missingRows.contains(row) ? idOfMissing : idsOfStored[storedId];
  }

  /** The stored inverted index under the new ids. */
  InvertedIndexReader<ImmutableRoaringBitmap> invert(InvertedIndexReader<?> stored) {
    // The stored ids of each new one, as a chain from the last to the first.
    int[] last = new int[values.length()];
    int[] previous = new int[idsOfStored.length];
    Arrays.fill(last, Dictionary.NULL_VALUE_INDEX);
    for (int storedId = 0; storedId < previous.length; storedId++) {
      previous[storedId] = last[idsOfStored[storedId]];
      last[idsOfStored[storedId]] = storedId;
    }
    return new InvertedIndexReader<>() {
      @Override
      public ImmutableRoaringBitmap getDocIds(int id) {
        MutableRoaringBitmap rows = new MutableRoaringBitmap();
        for (int storedId = last[id]; storedId >= 0; storedId = previous[storedId]) {
          rows.or(ConvertedInvertedIndex.rowsOf(stored, storedId));
        }
        if (missingRows != null && id == idOfMissing) {
          rows.or(missingRows);
        } else if (missingRows != null) {
          rows.andNot(missingRows);
        }
        return rows;
      }

      @Override
      public void close() {}
    };
  }
}
