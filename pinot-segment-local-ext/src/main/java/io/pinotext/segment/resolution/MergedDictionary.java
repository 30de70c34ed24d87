package io.pinotext.segment.resolution;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.apache.pinot.segment.local.realtime.impl.dictionary.MutableDictionaryFactory;
import org.apache.pinot.segment.local.segment.index.readers.DoubleDictionary;
import org.apache.pinot.segment.spi.index.mutable.MutableDictionary;
import org.apache.pinot.segment.spi.index.reader.Dictionary;
import org.apache.pinot.segment.spi.index.reader.InvertedIndexReader;
import org.apache.pinot.segment.spi.memory.PinotByteBuffer;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.buffer.ImmutableRoaringBitmap;
import org.roaringbitmap.buffer.MutableRoaringBitmap;

/**
 * A new dictionary for a column whose stored entries merge, as LONGs beyond 2^53 do as DOUBLEs. It
 * takes heap for each entry, so a large one is built only for a query that cannot do without, and
 * goes with that query.
 */
final class MergedDictionary implements Renumbering {
  private final Dictionary values;

  /** By stored id, and after those for the {@code missingRows}. */
  private final int[] ids;

  private final @Nullable ImmutableRoaringBitmap missingRows;
  private final int storedLength;

  /** For the entries that a consuming segment gains while the query runs. */
  private final IntUnaryOperator idOfLater;

  /** Takes {@code missingRows} when the conversion has no marker to tell them by. */
  MergedDictionary(
      Dictionary stored, ValueConversion conversion, @Nullable ImmutableRoaringBitmap missingRows) {
    this.missingRows = missingRows;
    storedLength = stored.length();
    Object[] converted = new Object[storedLength + (missingRows == null ? 0 : 1)];
    Arrays.setAll(
        converted,
        id -> id == storedLength ? conversion.missing() : conversion.convert(stored.get(id)));
    DataType type = conversion.change().declared().getDataType();
    ToIntFunction<Object> idOf;
    if (type == DataType.DOUBLE && stored.isSorted()) {
      double[] sorted =
          Arrays.stream(converted).mapToDouble(Values::asDouble).sorted().distinct().toArray();
      ByteBuffer bytes = ByteBuffer.allocate(sorted.length * Double.BYTES);
      bytes.asDoubleBuffer().put(sorted);
      values = new DoubleDictionary(PinotByteBuffer.wrap(bytes), sorted.length);
      idOf = value -> Arrays.binarySearch(sorted, (Double) value);
    } else {
      MutableDictionary unsorted = empty(type);
      values = unsorted;
      idOf = unsorted::index;
    }
    ids = Arrays.stream(converted).mapToInt(idOf).toArray();
    idOfLater = storedId -> idOf.applyAsInt(conversion.convert(stored.get(storedId)));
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

  @Override
  public int toConverted(int storedId, int row) {
    if (missingRows != null && missingRows.contains(row)) {
      return ids[storedLength];
    }
    return storedId < storedLength ? ids[storedId] : idOfLater.applyAsInt(storedId);
  }

  /** The stored inverted index under the new ids. */
  InvertedIndexReader<ImmutableRoaringBitmap> invert(InvertedIndexReader<?> stored) {
    // The stored ids of each new one, as a chain from the last to the first.
    int[] last = new int[values.length()];
    int[] previous = new int[storedLength];
    Arrays.fill(last, Dictionary.NULL_VALUE_INDEX);
    for (int storedId = 0; storedId < previous.length; storedId++) {
      previous[storedId] = last[ids[storedId]];
      last[ids[storedId]] = storedId;
    }
    return new InvertedIndexReader<>() {
      @Override
      public ImmutableRoaringBitmap getDocIds(int id) {
        MutableRoaringBitmap rows = new MutableRoaringBitmap();
        for (int storedId = last[id]; storedId >= 0; storedId = previous[storedId]) {
          rows.or(ConvertedInvertedIndex.rowsOf(stored, storedId));
        }
        if (missingRows != null && id == ids[storedLength]) {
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
