package io.pinotext.mc2pinot.segment;

import static java.util.Objects.requireNonNull;

import io.pinotext.mc2pinot.columns.EncodedColumn;
import io.pinotext.mc2pinot.columns.Numbers;
import io.pinotext.mc2pinot.columns.StoredValues;
import io.pinotext.mc2pinot.columns.Texts;
import java.io.IOException;
import java.lang.reflect.Array;
import java.util.Arrays;
import org.apache.pinot.segment.local.segment.creator.impl.fwd.MultiValueUnsortedForwardIndexCreator;
import org.apache.pinot.segment.local.segment.creator.impl.fwd.SingleValueFixedByteRawIndexCreator;
import org.apache.pinot.segment.local.segment.creator.impl.fwd.SingleValueSortedForwardIndexCreator;
import org.apache.pinot.segment.local.segment.creator.impl.fwd.SingleValueUnsortedForwardIndexCreator;
import org.apache.pinot.segment.local.segment.creator.impl.fwd.SingleValueVarByteRawIndexCreator;
import org.apache.pinot.segment.local.segment.creator.impl.inv.OffHeapBitmapInvertedIndexCreator;
import org.apache.pinot.segment.spi.index.IndexCreator;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.jspecify.annotations.Nullable;

/**
 * Feeds a column to one of Pinot's index creators. Those that nearly every table has get
 * primitives. Any other gets the objects that Pinot's row builder would give it.
 */
final class IndexFeed {
  /** The JIT compiles a method that is called often sooner and better than one long loop. */
  private static final int STEP = 2048;

  private final DataType type;
  private final EncodedColumn column;
  private final int[] ids;
  private final byte[][] byLength = new byte[512][];
  private final int @Nullable [] dictionaryIds;
  private @Nullable Object @Nullable [] boxed;

  /**
   * @param dictionaryIds each distinct value's place in the dictionary, or null for a raw column
   */
  IndexFeed(DataType storedType, EncodedColumn column, int @Nullable [] dictionaryIds) {
    type = storedType;
    this.column = column;
    ids = column.ids();
    this.dictionaryIds = dictionaryIds;
  }

  void feed(IndexCreator creator) throws IOException {
    for (int from = 0; from < column.rows(); from += STEP) {
      int to = Math.min(column.rows(), from + STEP);
      int[] starts = column.starts();
      if (starts == null) {
        feedSingleValues(creator, from, to);
      } else {
        feedMultiValues(creator, starts, from, to);
      }
    }
  }

  private void feedSingleValues(IndexCreator creator, int from, int to) throws IOException {
    if (creator instanceof SingleValueUnsortedForwardIndexCreator forward) {
      putIds(forward, requireNonNull(dictionaryIds), from, to);
    } else if (creator instanceof SingleValueSortedForwardIndexCreator sorted) {
      int[] places = requireNonNull(dictionaryIds);
      for (int row = from; row < to; row++) {
        sorted.putDictId(places[ids[row]]);
      }
    } else if (creator instanceof OffHeapBitmapInvertedIndexCreator inverted) {
      addIds(inverted, requireNonNull(dictionaryIds), from, to);
    } else if (creator instanceof SingleValueFixedByteRawIndexCreator forward) {
      putNumbers(forward, (Numbers) column.distinct(), from, to);
    } else if (creator instanceof SingleValueVarByteRawIndexCreator forward) {
      putTexts(forward, (Texts) column.distinct(), from, to);
    } else {
      for (int row = from; row < to; row++) {
        creator.add(box(ids[row]), dictionaryIds == null ? -1 : dictionaryIds[ids[row]]);
      }
    }
  }

  private void putIds(
      SingleValueUnsortedForwardIndexCreator forward, int[] places, int from, int to) {
    for (int row = from; row < to; row++) {
      forward.putDictId(places[ids[row]]);
    }
  }

  private void addIds(OffHeapBitmapInvertedIndexCreator inverted, int[] places, int from, int to) {
    for (int row = from; row < to; row++) {
      inverted.add(places[ids[row]]);
    }
  }

  /** The writer stores a floating-point number as its bits, which is how they are held here. */
  private void putNumbers(
      SingleValueFixedByteRawIndexCreator forward, Numbers bits, int from, int to) {
    boolean narrow = type.size() == Integer.BYTES;
    for (int row = from; row < to; row++) {
      if (narrow) {
        forward.putInt((int) bits.get(ids[row]));
      } else {
        forward.putLong(bits.get(ids[row]));
      }
    }
  }

  private void putTexts(SingleValueVarByteRawIndexCreator forward, Texts texts, int from, int to) {
    for (int row = from; row < to; row++) {
      int length = texts.length(ids[row]);
      // The writer copies what it is given, so an array of each length can serve many rows.
      byte[] value = byLength[length % byLength.length];
      if (value == null || value.length != length) {
        value = new byte[length];
        byLength[length % byLength.length] = value;
      }
      System.arraycopy(texts.bytes(), texts.start(ids[row]), value, 0, length);
      forward.putBytes(value);
    }
  }

  private void feedMultiValues(IndexCreator creator, int[] starts, int from, int to)
      throws IOException {
    for (int row = from; row < to; row++) {
      int[] places = dictionaryIds == null ? null : new int[starts[row + 1] - starts[row]];
      for (int i = 0; places != null && i < places.length; i++) {
        places[i] = requireNonNull(dictionaryIds)[ids[starts[row] + i]];
      }
      if (places != null && creator instanceof MultiValueUnsortedForwardIndexCreator forward) {
        forward.putDictIdMV(places);
      } else if (places != null && creator instanceof OffHeapBitmapInvertedIndexCreator inverted) {
        inverted.add(places, places.length);
      } else {
        creator.add((Object[]) row(row), places);
      }
    }
  }

  /** A row as Pinot's row builder has it: one object, or a typed array of them. */
  Object row(int row) {
    int[] starts = column.starts();
    if (starts == null) {
      return box(ids[row]);
    }
    Class<?> element = box(ids[starts[row]]).getClass();
    Object[] values = (Object[]) Array.newInstance(element, starts[row + 1] - starts[row]);
    Arrays.setAll(values, i -> box(ids[starts[row] + i]));
    return values;
  }

  private Object box(int id) {
    if (dictionaryIds == null || column.distinct().size() > ids.length / 4) {
      return StoredValues.get(type, column.distinct(), id);
    }
    if (boxed == null) {
      boxed = new Object[column.distinct().size()];
    }
    Object value = boxed[id];
    if (value == null) {
      value = StoredValues.get(type, column.distinct(), id);
      boxed[id] = value;
    }
    return value;
  }
}
