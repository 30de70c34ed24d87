package io.pinotext.spi.widening;

import java.math.BigDecimal;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.jspecify.annotations.Nullable;

/**
 * The rule table that servers and brokers share: the type changes under which every stored value
 * has a form in the new type. A rule holds alike for single values, for the elements of multi-value
 * columns, and for a single value that becomes a list of one.
 *
 * <p>Values are in Pinot's stored form, so a TIMESTAMP is a {@code Long}. {@link TypeChange} adds
 * what depends on the column: missing values, and changes that suit only some values.
 */
public enum Widening {
  /** The same type, or another name for what is stored, such as LONG to TIMESTAMP. */
  SAME_VALUES {
    @Override
    public Object apply(Object value) {
      return value;
    }
  },
  INT_TO_LONG {
    @Override
    public Object apply(Object value) {
      return ((Number) value).longValue();
    }
  },
  INT_TO_DOUBLE {
    @Override
    public Object apply(Object value) {
      return ((Number) value).doubleValue();
    }
  },
  /** Rounds beyond 2^53, as ingestion does. */
  LONG_TO_DOUBLE {
    @Override
    public Object apply(Object value) {
      return ((Number) value).doubleValue();
    }
  },
  FLOAT_TO_DOUBLE {
    @Override
    public Object apply(Object value) {
      return FloatDecimals.toDouble((Float) value);
    }
  },
  /** Strips trailing zeros, as ingestion does. An infinity throws NumberFormatException. */
  NUMBER_TO_BIG_DECIMAL {
    @Override
    public Object apply(Object value) {
      return decimalOf((Number) value).stripTrailingZeros();
    }
  },
  NUMBER_TO_STRING {
    @Override
    public Object apply(Object value) {
      if (value instanceof Float) {
        return Double.toString(FloatDecimals.toDouble((Float) value));
      }
      return value instanceof BigDecimal ? ((BigDecimal) value).toPlainString() : value.toString();
    }
  };

  /** The rule from one type to another, or null if the change is no widening. */
  public static @Nullable Widening between(DataType from, DataType to) {
    // BOOLEAN is stored as an INT, but holds only 0 and 1.
    if (from == to || (from.getStoredType() == to.getStoredType() && to != DataType.BOOLEAN)) {
      return SAME_VALUES;
    }
    if (!from.isNumeric()) {
      return null;
    }
    if (to == DataType.STRING) {
      return NUMBER_TO_STRING;
    }
    if (to == DataType.BIG_DECIMAL) {
      return NUMBER_TO_BIG_DECIMAL;
    }
    if (from == DataType.INT) {
      return to == DataType.LONG ? INT_TO_LONG : to == DataType.DOUBLE ? INT_TO_DOUBLE : null;
    }
    if (to == DataType.DOUBLE) {
      return from == DataType.LONG
          ? LONG_TO_DOUBLE
          : from == DataType.FLOAT ? FLOAT_TO_DOUBLE : null;
    }
    return null;
  }

  /** Converts a value that is present. A missing one takes the new type's default instead. */
  public abstract Object apply(Object value);

  /** Whether a smaller value never becomes a larger one. */
  public boolean keepsOrder() {
    return this != NUMBER_TO_STRING;
  }

  /** Whether different values always stay different. */
  public boolean isOneToOne() {
    return this != LONG_TO_DOUBLE;
  }

  static BigDecimal decimalOf(Number value) {
    if (value instanceof Float) {
      return BigDecimal.valueOf(FloatDecimals.toDouble((Float) value));
    }
    if (value instanceof Double) {
      return BigDecimal.valueOf((Double) value);
    }
    return value instanceof BigDecimal ? (BigDecimal) value : BigDecimal.valueOf(value.longValue());
  }
}
