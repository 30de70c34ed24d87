package io.pinotext.segment.resolution;

import java.math.BigDecimal;
import org.apache.pinot.segment.spi.index.reader.Dictionary;
import org.apache.pinot.segment.spi.index.reader.ForwardIndexReader;
import org.apache.pinot.segment.spi.index.reader.ForwardIndexReaderContext;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.buffer.ImmutableRoaringBitmap;

/** Reads a column that the table declares single-value. */
final class ConvertedValueReader<C extends ForwardIndexReaderContext>
    extends ConvertedRawReader<C> {
  private final boolean storedSingle;
  private final boolean givesLongs;
  private final boolean givesDoubles;
  private final boolean readsDoublesInBulk;

  ConvertedValueReader(
      ForwardIndexReader<C> stored,
      @Nullable Dictionary dictionary,
      ValueConversion conversion,
      @Nullable ImmutableRoaringBitmap missingRows) {
    super(stored, dictionary, conversion, missingRows);
    storedSingle = stored.isSingleValue();
    givesLongs = direct && dictionary == null && storedSingle && conversion.givesLongs();
    givesDoubles =
        direct
            && storedSingle
            && conversion.givesDoubles()
            && (dictionary == null || conversion.from() != DataType.FLOAT);
    readsDoublesInBulk = givesDoubles && (conversion.givesDoublesInBulk() || markerStandsAlone());
  }

  /** Whether the marker is a dictionary's first entry, and another double than the second. */
  private boolean markerStandsAlone() {
    return dictionary != null
        && dictionary.isSorted()
        && dictionary.length() > 1
        && dictionary.get(0).equals(conversion.marker())
        && dictionary.getDoubleValue(0) != dictionary.getDoubleValue(1);
  }

  private Object get(int row, C context) {
    if (isMissing(row)) {
      return conversion.missing();
    }
    if (storedSingle) {
      return conversion.convert(storedRows.value(row, context));
    }
    Object[] list = storedRows.list(row, context);
    if (list.length != 1) {
      throw conversion.refusal();
    }
    return conversion.convert(list[0]);
  }

  private long storedWhole(int row, C context) {
    if (dictionary != null) {
      return dictionary.getLongValue(stored.getDictId(row, context));
    }
    return conversion.from() == DataType.INT
        ? stored.getInt(row, context)
        : stored.getLong(row, context);
  }

  @Override
  public boolean isSingleValue() {
    return true;
  }

  @Override
  public int getInt(int row, C context) {
    return Values.asInt(get(row, context));
  }

  @Override
  public long getLong(int row, C context) {
    return givesLongs
        ? conversion.longOf(storedWhole(row, context))
        : Values.asLong(get(row, context));
  }

  @Override
  public float getFloat(int row, C context) {
    return Values.asFloat(get(row, context));
  }

  @Override
  public double getDouble(int row, C context) {
    if (!givesDoubles) {
      return Values.asDouble(get(row, context));
    }
    return conversion.from() == DataType.FLOAT
        ? conversion.doubleOf(stored.getFloat(row, context))
        : conversion.doubleOf(storedWhole(row, context));
  }

  @Override
  public BigDecimal getBigDecimal(int row, C context) {
    return Values.asBigDecimal(get(row, context));
  }

  @Override
  public String getString(int row, C context) {
    return Values.asString(get(row, context));
  }

  @Override
  public byte[] getBytes(int row, C context) {
    return Values.asBytes(get(row, context));
  }

  @Override
  public void readValuesSV(int[] rows, int length, long[] values, C context) {
    if (givesLongs) {
      stored.readValuesSV(rows, length, values, context);
      conversion.convertLongs(values, length);
    } else {
      for (int i = 0; i < length; i++) {
        values[i] = getLong(rows[i], context);
      }
    }
  }

  @Override
  public void readValuesSV(int[] rows, int length, double[] values, C context) {
    if (readsDoublesInBulk) {
      if (dictionary == null) {
        stored.readValuesSV(rows, length, values, context);
      } else {
        int[] ids = new int[length];
        stored.readDictIds(rows, length, ids, context);
        dictionary.readDoubleValues(ids, length, values);
      }
      conversion.convertDoubles(values, length);
    } else {
      for (int i = 0; i < length; i++) {
        values[i] = getDouble(rows[i], context);
      }
    }
  }
}
