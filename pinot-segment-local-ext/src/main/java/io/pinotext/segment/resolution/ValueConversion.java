package io.pinotext.segment.resolution;

import io.pinotext.spi.widening.FloatDecimals;
import io.pinotext.spi.widening.TypeChange;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.jspecify.annotations.Nullable;

/**
 * Turns one segment's stored values into the table's. {@link #convert} serves every change. The
 * common ones, from INT, LONG or FLOAT to LONG or DOUBLE, also go without boxing.
 */
final class ValueConversion {
  private final TypeChange change;
  private final String segment;
  private final @Nullable Object marker;
  private final Object missing;
  private final DataType from;
  private final boolean toLong;
  private final boolean toDouble;

  // All 0 when there is no marker, so that replacing it changes nothing.
  private final long markerAsLong;
  private final double markerAsDouble;
  private final long missingAsLong;
  private final double missingAsDouble;

  /** Takes {@code marker}, unless null, as the stored value of exactly the missing rows. */
  ValueConversion(TypeChange change, String segment, @Nullable Object marker) {
    this.change = change;
    this.segment = segment;
    this.marker = marker;
    this.missing = change.declared().getDefaultNullValue();
    this.from = change.stored().getDataType().getStoredType();
    DataType to = change.declared().getDataType().getStoredType();
    boolean whole = from == DataType.INT || from == DataType.LONG;
    this.toLong = change.widening() != null && whole && to == DataType.LONG;
    this.toDouble =
        change.widening() != null && (whole || from == DataType.FLOAT) && to == DataType.DOUBLE;
    Number replaced = marker != null && (toLong || toDouble) ? (Number) marker : null;
    this.markerAsLong = replaced == null ? 0 : replaced.longValue();
    this.markerAsDouble = replaced == null ? 0 : replaced.doubleValue();
    this.missingAsLong = replaced == null ? 0 : ((Number) missing).longValue();
    this.missingAsDouble = replaced == null ? 0 : ((Number) missing).doubleValue();
  }

  TypeChange change() {
    return change;
  }

  @Nullable Object marker() {
    return marker;
  }

  /** The value of a missing row in the table's type. */
  Object missing() {
    return missing;
  }

  /** The table's form of a stored value. Refuses the query if there is no exact one. */
  Object convert(Object stored) {
    if (marker != null && Values.same(marker, stored)) {
      return missing;
    }
    Object converted = change.convert(stored);
    if (converted == null) {
      throw refusal();
    }
    return converted;
  }

  RuntimeException refusal() {
    return Refusal.of(change, segment);
  }

  /** Whether {@link #longOf} and {@link #convertLongs} apply. */
  boolean givesLongs() {
    return toLong;
  }

  /** Whether {@link #doubleOf(long)} or, from a FLOAT, {@link #doubleOf(float)} applies. */
  boolean givesDoubles() {
    return toLong || toDouble;
  }

  /** Whether {@link #convertDoubles} applies: as doubles, a LONG marker's neighbours equal it. */
  boolean givesDoublesInBulk() {
    return givesDoubles() && (from != DataType.LONG || marker == null);
  }

  DataType from() {
    return from;
  }

  long longOf(long stored) {
    return stored == markerAsLong ? missingAsLong : stored;
  }

  double doubleOf(long stored) {
    return stored == markerAsLong ? missingAsDouble : (double) stored;
  }

  double doubleOf(float stored) {
    return stored == markerAsDouble ? missingAsDouble : FloatDecimals.toDouble(stored);
  }

  /** Converts stored values that Pinot has read as longs, in place. */
  void convertLongs(long[] values, int length) {
    if (marker != null) {
      long from = markerAsLong;
      long flip = markerAsLong ^ missingAsLong;
      for (int i = 0; i < length; i++) {
        values[i] = flipIf(values[i], from, flip);
      }
    }
  }

  /** Converts stored values that Pinot has read as doubles, in place. */
  void convertDoubles(double[] values, int length) {
    boolean floats = from == DataType.FLOAT;
    if (floats) {
      FloatDecimals.toDoubles(values, length);
    }
    double read = floats ? FloatDecimals.toDouble((float) markerAsDouble) : markerAsDouble;
    long from = Double.doubleToRawLongBits(read);
    long flip = from ^ Double.doubleToRawLongBits(missingAsDouble);
    if (flip != 0) {
      for (int i = 0; i < length; i++) {
        values[i] =
            Double.longBitsToDouble(flipIf(Double.doubleToRawLongBits(values[i]), from, flip));
      }
    }
  }

  /** Flips bits if the value is {@code from}, with no branch: missing rows come at random. */
  private static long flipIf(long value, long from, long flip) {
    long difference = value ^ from;
    return value ^ (flip & ~((difference | -difference) >> 63));
  }
}
