package io.pinotext.segment.resolution;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Map;
import org.apache.pinot.segment.spi.index.reader.ForwardIndexReader;
import org.apache.pinot.segment.spi.index.reader.ForwardIndexReaderContext;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.utils.MapUtils;

/** A raw single-value forward index with a column's default in every row. */
final class DefaultValueReader implements ForwardIndexReader<ForwardIndexReaderContext> {
  private final DataType type;
  private final Object value;

  DefaultValueReader(FieldSpec column) {
    type = column.getDataType().getStoredType();
    value = column.getDefaultNullValue();
  }

  @Override
  public boolean isDictionaryEncoded() {
    return false;
  }

  @Override
  public boolean isSingleValue() {
    return true;
  }

  @Override
  public DataType getStoredType() {
    return type;
  }

  @Override
  public int getInt(int row, ForwardIndexReaderContext context) {
    return Values.asInt(value);
  }

  @Override
  public long getLong(int row, ForwardIndexReaderContext context) {
    return Values.asLong(value);
  }

  @Override
  public float getFloat(int row, ForwardIndexReaderContext context) {
    return Values.asFloat(value);
  }

  @Override
  public double getDouble(int row, ForwardIndexReaderContext context) {
    return Values.asDouble(value);
  }

  @Override
  public BigDecimal getBigDecimal(int row, ForwardIndexReaderContext context) {
    return Values.asBigDecimal(value);
  }

  @Override
  public String getString(int row, ForwardIndexReaderContext context) {
    return Values.asString(value);
  }

  @Override
  public byte[] getBytes(int row, ForwardIndexReaderContext context) {
    return type == DataType.MAP
        ? MapUtils.serializeMap(getMap(row, context))
        : Values.asBytes(value);
  }

  @Override
  @SuppressWarnings("unchecked") // A MAP's default is parsed from a JSON object.
  public Map<String, Object> getMap(int row, ForwardIndexReaderContext context) {
    return (Map<String, Object>) value;
  }

  @Override
  public void readValuesSV(
      int[] rows, int length, long[] values, ForwardIndexReaderContext context) {
    Arrays.fill(values, 0, length, Values.asLong(value));
  }

  @Override
  public void readValuesSV(
      int[] rows, int length, double[] values, ForwardIndexReaderContext context) {
    Arrays.fill(values, 0, length, Values.asDouble(value));
  }

  @Override
  public void close() {}
}
