package io.pinotext.segment.resolution;

import java.util.Arrays;
import org.apache.pinot.segment.spi.index.reader.Dictionary;
import org.apache.pinot.segment.spi.index.reader.ForwardIndexReader;
import org.apache.pinot.segment.spi.index.reader.ForwardIndexReaderContext;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.buffer.ImmutableRoaringBitmap;

/** Reads a column that the table declares multi-value. */
final class ConvertedListReader<C extends ForwardIndexReaderContext> extends ConvertedRawReader<C> {
  private final boolean fromIntLists;

  ConvertedListReader(
      ForwardIndexReader<C> stored,
      @Nullable Dictionary dictionary,
      ValueConversion conversion,
      @Nullable ImmutableRoaringBitmap missingRows) {
    super(stored, dictionary, conversion, missingRows);
    fromIntLists =
        direct
            && dictionary == null
            && !stored.isSingleValue()
            && conversion.from() == DataType.INT;
  }

  private Object[] get(int row, C context) {
    if (isMissing(row)) {
      return new Object[] {conversion.missing()};
    }
    Object[] storedList = storedRows.list(row, context);
    Object[] list = new Object[storedList.length];
    for (int i = 0; i < list.length; i++) {
      list[i] = conversion.convert(storedList[i]);
    }
    return list;
  }

  private static int copy(Object list, int length, Object buffer) {
    System.arraycopy(list, 0, buffer, 0, length);
    return length;
  }

  @Override
  public boolean isSingleValue() {
    return false;
  }

  @Override
  public int getNumValuesMV(int row, C context) {
    return stored.isSingleValue() ? 1 : stored.getNumValuesMV(row, context);
  }

  @Override
  public int[] getIntMV(int row, C context) {
    Object[] list = get(row, context);
    int[] values = new int[list.length];
    Arrays.setAll(values, i -> Values.asInt(list[i]));
    return values;
  }

  @Override
  public long[] getLongMV(int row, C context) {
    if (fromIntLists && conversion.givesLongs()) {
      int[] list = stored.getIntMV(row, context);
      long[] values = new long[list.length];
      for (int i = 0; i < list.length; i++) {
        values[i] = conversion.longOf(list[i]);
      }
      return values;
    }
    Object[] list = get(row, context);
    long[] values = new long[list.length];
    Arrays.setAll(values, i -> Values.asLong(list[i]));
    return values;
  }

  @Override
  public float[] getFloatMV(int row, C context) {
    Object[] list = get(row, context);
    float[] values = new float[list.length];
    for (int i = 0; i < list.length; i++) {
      values[i] = Values.asFloat(list[i]);
    }
    return values;
  }

  @Override
  public double[] getDoubleMV(int row, C context) {
    if (fromIntLists && conversion.givesDoubles()) {
      int[] list = stored.getIntMV(row, context);
      double[] values = new double[list.length];
      for (int i = 0; i < list.length; i++) {
        values[i] = conversion.doubleOf((long) list[i]);
      }
      return values;
    }
    Object[] list = get(row, context);
    double[] values = new double[list.length];
    Arrays.setAll(values, i -> Values.asDouble(list[i]));
    return values;
  }

  @Override
  public String[] getStringMV(int row, C context) {
    Object[] list = get(row, context);
    String[] values = new String[list.length];
    Arrays.setAll(values, i -> Values.asString(list[i]));
    return values;
  }

  @Override
  public byte[][] getBytesMV(int row, C context) {
    Object[] list = get(row, context);
    byte[][] values = new byte[list.length][];
    Arrays.setAll(values, i -> Values.asBytes(list[i]));
    return values;
  }

  @Override
  public int getIntMV(int row, int[] buffer, C context) {
    int[] list = getIntMV(row, context);
    return copy(list, list.length, buffer);
  }

  @Override
  public int getLongMV(int row, long[] buffer, C context) {
    long[] list = getLongMV(row, context);
    return copy(list, list.length, buffer);
  }

  @Override
  public int getFloatMV(int row, float[] buffer, C context) {
    float[] list = getFloatMV(row, context);
    return copy(list, list.length, buffer);
  }

  @Override
  public int getDoubleMV(int row, double[] buffer, C context) {
    double[] list = getDoubleMV(row, context);
    return copy(list, list.length, buffer);
  }

  @Override
  public int getStringMV(int row, String[] buffer, C context) {
    String[] list = getStringMV(row, context);
    return copy(list, list.length, buffer);
  }

  @Override
  public int getBytesMV(int row, byte[][] buffer, C context) {
    byte[][] list = getBytesMV(row, context);
    return copy(list, list.length, buffer);
  }
}
