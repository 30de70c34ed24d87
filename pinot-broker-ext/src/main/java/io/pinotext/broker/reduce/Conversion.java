package io.pinotext.broker.reduce;

import io.pinotext.broker.schema.EarlierTypes;
import io.pinotext.spi.widening.FloatDecimals;
import io.pinotext.spi.widening.TypeChange;
import io.pinotext.spi.widening.Widening;
import java.util.Objects;
import org.apache.pinot.spi.data.DimensionFieldSpec;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.data.FieldSpec.FieldType;
import org.jspecify.annotations.Nullable;

/**
 * A type change as the broker sees it. A response does not say what its segments' default was, so a
 * dimension's MIN_VALUE or -Infinity is always taken for a missing value.
 */
final class Conversion {
  private final TypeChange change;
  private final @Nullable Object marker;
  private final Object missing;
  private final long wholeMarker;

  Conversion(DataType from, boolean fromSingleValue, FieldSpec declared) {
    change =
        new TypeChange(new DimensionFieldSpec(declared.getName(), from, fromSingleValue), declared);
    marker = declared.getFieldType() == FieldType.METRIC ? null : change.missingMarker();
    missing = declared.getDefaultNullValue();
    wholeMarker = from == DataType.INT ? Integer.MIN_VALUE : Long.MIN_VALUE;
  }

  String column() {
    return change.declared().getName();
  }

  DataType from() {
    return change.stored().getDataType();
  }

  DataType to() {
    return change.declared().getDataType();
  }

  boolean isCompatible() {
    return change.isCompatible();
  }

  /** The old value that stands for a missing one, if there is such a value. */
  @Nullable Object marker() {
    return marker;
  }

  /** What a missing value becomes. */
  Object missing() {
    return missing;
  }

  /** Converts a value for which {@link #hasNoForm} is false. */
  Object apply(Object value) {
    return value.equals(marker) ? missing : Objects.requireNonNull(change.convert(value));
  }

  /** As {@link #apply} from INT or LONG to LONG, without the boxing that would slow a reduce. */
  long toLong(long value) {
    return value == wholeMarker && marker != null ? (Long) missing : value;
  }

  /** As {@link #apply} from INT or LONG to DOUBLE. */
  double toDouble(long value) {
    return value == wholeMarker && marker != null ? (Double) missing : (double) value;
  }

  /** As {@link #apply} from FLOAT to DOUBLE. */
  double floatToDouble(float value) {
    return value == Float.NEGATIVE_INFINITY && marker != null
        ? (Double) missing
        : FloatDecimals.toDouble(value);
  }

  /** Whether some value could have no form in the new type. */
  boolean isPartial() {
    return to() == DataType.BIG_DECIMAL && (from() == DataType.FLOAT || from() == DataType.DOUBLE);
  }

  boolean hasNoForm(Object value) {
    return isPartial() && !value.equals(marker) && !Double.isFinite(((Number) value).doubleValue());
  }

  boolean keepsOrder() {
    return Objects.requireNonNull(change.widening()).keepsOrder();
  }

  /** Whether different values, present ones, can become equal. */
  boolean mayRound() {
    return change.widening() == Widening.LONG_TO_DOUBLE;
  }

  /** Whether a neighbour of this value may convert to the same one. */
  boolean rounds(Object value) {
    return mayRound()
        && !value.equals(marker)
        && EarlierTypes.standsForSeveralLongs(((Number) value).doubleValue());
  }

  /** Whether a missing value is another number afterwards. */
  boolean changesMissing() {
    return marker != null && !missing.equals(change.convert(marker));
  }

  /** Whether a missing value stops being the least of all, and lands among the real ones. */
  boolean movesMissing() {
    return changesMissing()
        && !missing.equals(Long.MIN_VALUE)
        && !missing.equals(Double.NEGATIVE_INFINITY);
  }

  /** Compares two values of the new type. */
  int compare(Object left, Object right) {
    return to().getStoredType().compare(left, right);
  }

  @Override
  public String toString() {
    return "column " + column() + " (" + change + ")";
  }
}
