package io.pinotext.broker.reduce;

import java.util.function.IntFunction;
import java.util.function.Predicate;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.pinot.common.datatable.DataTable;
import org.apache.pinot.common.utils.DataSchema.ColumnDataType;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** A column that a response holds in an old type, converted as it is read. */
final class ConvertedCells implements Cells {
  private final DataTable response;
  private final int index;
  private final Conversion conversion;
  private final ColumnDataType stored;
  private final IntFunction<Object> reader;

  ConvertedCells(DataTable response, int index, Conversion conversion) {
    this.response = response;
    this.index = index;
    this.conversion = conversion;
    stored = response.getDataSchema().getColumnDataType(index).getStoredType();
    reader = readerOf(response, index);
  }

  /** Reads a column's cells as they are, by row. */
  static IntFunction<Object> readerOf(DataTable response, int index) {
    ColumnDataType type = response.getDataSchema().getColumnDataType(index).getStoredType();
    switch (type) {
      case INT:
        return row -> response.getInt(row, index);
      case LONG:
        return row -> response.getLong(row, index);
      case FLOAT:
        return row -> response.getFloat(row, index);
      case DOUBLE:
        return row -> response.getDouble(row, index);
      case BIG_DECIMAL:
        return row -> response.getBigDecimal(row, index);
      case STRING:
        return row -> response.getString(row, index);
      case BYTES:
        return row -> response.getBytes(row, index);
      case INT_ARRAY:
        return row -> ArrayUtils.toObject(response.getIntArray(row, index));
      case LONG_ARRAY:
        return row -> ArrayUtils.toObject(response.getLongArray(row, index));
      case FLOAT_ARRAY:
        return row -> ArrayUtils.toObject(response.getFloatArray(row, index));
      case DOUBLE_ARRAY:
        return row -> ArrayUtils.toObject(response.getDoubleArray(row, index));
      case STRING_ARRAY:
        return row -> response.getStringArray(row, index);
      default:
        throw new IllegalArgumentException("Cannot read a " + type);
    }
  }

  Conversion conversion() {
    return conversion;
  }

  @Override
  public Object value(int row) {
    return conversion.apply(reader.apply(row));
  }

  @Override
  public long longValue(int row) {
    return conversion.toLong(wholeNumber(row));
  }

  @Override
  public double doubleValue(int row) {
    return stored == ColumnDataType.FLOAT
        ? conversion.floatToDouble(response.getFloat(row, index))
        : conversion.toDouble(wholeNumber(row));
  }

  private long wholeNumber(int row) {
    return stored == ColumnDataType.INT
        ? response.getInt(row, index)
        : response.getLong(row, index);
  }

  @Override
  public Object[] elements(int row) {
    Object[] old = storedElements(row);
    Object[] converted = new Object[old.length];
    for (int i = 0; i < old.length; i++) {
      converted[i] = conversion.apply(old[i]);
    }
    return converted;
  }

  private Object[] storedElements(int row) {
    Object cell = reader.apply(row);
    return stored.isArray() ? (Object[]) cell : new Object[] {cell};
  }

  @Override
  public @Nullable RoaringBitmap nulls() {
    return response.getNullRowIds(index);
  }

  /** Whether any value that is not null passes the test, before its conversion. */
  boolean holds(Predicate<Object> test) {
    RoaringBitmap nulls = nulls();
    for (int row = 0; row < response.getNumberOfRows(); row++) {
      for (Object value : storedElements(row)) {
        if (test.test(value) && (nulls == null || !nulls.contains(row))) {
          return true;
        }
      }
    }
    return false;
  }
}
