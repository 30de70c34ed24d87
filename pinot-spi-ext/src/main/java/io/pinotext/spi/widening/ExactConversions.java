package io.pinotext.spi.widening;

import java.math.BigDecimal;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.jspecify.annotations.Nullable;

/** Converts single values where the types allow no general rule. Null means "not exactly". */
final class ExactConversions {
  /** More digits than any column holds; it keeps text such as 1e999999999 cheap. */
  private static final int MAX_SCALE = 10_000;

  private ExactConversions() {}

  static @Nullable Object convert(Object value, DataType from, FieldSpec declared) {
    DataType to = declared.getDataType();
    if (value instanceof String) {
      return fromText((String) value, declared);
    }
    if (from == DataType.BOOLEAN && to == DataType.STRING) {
      return Boolean.toString(!value.equals(0));
    }
    if (from == DataType.INT && to == DataType.BOOLEAN) {
      // The stored type is unchanged, and ingestion reads every other number as true.
      return value.equals(0) ? 0 : 1;
    }
    // A number that never was a LONG is unlikely to count milliseconds.
    return value instanceof Number && to != DataType.TIMESTAMP
        ? toNumber((Number) value, declared)
        : null;
  }

  /** Only a number's own spelling converts: "007" and "+7" may well be codes. */
  private static @Nullable Object fromText(String text, FieldSpec declared) {
    DataType to = declared.getDataType();
    if (to == DataType.BOOLEAN) {
      return text.equals("true") ? Integer.valueOf(1) : text.equals("false") ? (Object) 0 : null;
    }
    Number number = to.isNumeric() ? parse(text) : null;
    if (!(number instanceof BigDecimal)) {
      return null;
    }
    boolean whole = to == DataType.INT || to == DataType.LONG;
    BigDecimal decimal = (BigDecimal) number;
    boolean ownSpelling =
        text.equals(decimal.toPlainString()) || text.equals(Double.toString(decimal.doubleValue()));
    return ownSpelling && (!whole || decimal.scale() == 0) ? toNumber(decimal, declared) : null;
  }

  static @Nullable Object toNumber(Number value, FieldSpec declared) {
    DataType to = declared.getDataType().getStoredType();
    if (!isFinite(value)) {
      return to == DataType.FLOAT || to == DataType.DOUBLE ? cast(value, declared) : null;
    }
    BigDecimal decimal = Widening.decimalOf(value);
    Number converted = cast(decimal, declared);
    if (converted == null || to == DataType.BIG_DECIMAL) {
      return converted;
    }
    boolean exact =
        isFinite(converted)
            && (Widening.decimalOf(converted).compareTo(decimal) == 0
                || new BigDecimal(converted.doubleValue()).compareTo(decimal) == 0
                    && (to == DataType.FLOAT || to == DataType.DOUBLE));
    boolean allowed =
        declared.getDataType() != DataType.BOOLEAN || converted.equals(0) || converted.equals(1);
    return exact && allowed ? converted : null;
  }

  /** The nearest value of the column's type, or any other if it is out of range. */
  static @Nullable Number cast(Number value, FieldSpec column) {
    DataType type = column.getDataType().getStoredType();
    if (type == DataType.INT) {
      return value.intValue();
    }
    if (type == DataType.LONG) {
      return value.longValue();
    }
    if (type == DataType.FLOAT) {
      return (float) value.doubleValue();
    }
    if (type == DataType.DOUBLE) {
      return value.doubleValue();
    }
    if (type != DataType.BIG_DECIMAL || !isFinite(value)) {
      return null;
    }
    BigDecimal decimal = Widening.decimalOf(value);
    return column.isAllowTrailingZeros() ? decimal : decimal.stripTrailingZeros();
  }

  static @Nullable Number parse(String text) {
    if (text.equals("Infinity") || text.equals("-Infinity")) {
      return Double.valueOf(text);
    }
    try {
      BigDecimal decimal = new BigDecimal(text);
      return decimal.scale() > -MAX_SCALE && decimal.scale() < MAX_SCALE ? decimal : null;
    } catch (NumberFormatException notANumber) {
      return null;
    }
  }

  private static boolean isFinite(Number value) {
    return value instanceof BigDecimal || Double.isFinite(value.doubleValue());
  }
}
