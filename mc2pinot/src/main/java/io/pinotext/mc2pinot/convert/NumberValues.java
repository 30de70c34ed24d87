package io.pinotext.mc2pinot.convert;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.jspecify.annotations.Nullable;

/** Converts to Pinot's numeric types, and refuses what would change in more than its rounding. */
final class NumberValues {
  private static final int LONGEST_TEXT = 1000;
  private static final int DIGITS_OF_LONG = 19;

  private NumberValues() {}

  /**
   * @param truncates whether a fraction is cut off, as it is from the result of a transform, since
   *     Pinot's arithmetic gives doubles even for integers
   */
  static long toLong(Object value, DataType type, boolean truncates) {
    long result;
    if (value instanceof Long || value instanceof Integer) {
      result = ((Number) value).longValue();
    } else if (isFloating(value) && Math.abs(((Number) value).doubleValue()) < 0x1p63) {
      double number = ((Number) value).doubleValue();
      result = (long) number;
      if (!truncates && (double) result != number) {
        throw unfit(value, type);
      }
    } else {
      result = toLong(toDecimal(value, type), value, type, truncates && value instanceof Number);
    }
    if (type == DataType.INT && result != (int) result) {
      throw unfit(value, type);
    }
    return result;
  }

  private static long toLong(BigDecimal decimal, Object value, DataType type, boolean truncates) {
    long wholeDigits = (long) decimal.precision() - decimal.scale();
    if (decimal.signum() == 0 || (truncates && wholeDigits <= 0)) {
      return 0;
    }
    try {
      if (wholeDigits > 0 && wholeDigits <= DIGITS_OF_LONG) {
        return (truncates ? decimal.setScale(0, RoundingMode.DOWN) : decimal).longValueExact();
      }
      throw unfit(value, type);
    } catch (ArithmeticException e) {
      throw unfit(value, type);
    }
  }

  /** Null for NaN, and never negative zero, as in Pinot. */
  static @Nullable Number toFloating(Object value, DataType type) {
    boolean narrow = type == DataType.FLOAT;
    Number number = value instanceof Number given ? given : specialOrDecimal(value, type);
    double result = narrow ? number.floatValue() : number.doubleValue();
    if (Double.isNaN(result)) {
      return null;
    }
    boolean wasInfinite = isFloating(number) && Double.isInfinite(number.doubleValue());
    if (Double.isInfinite(result) && !wasInfinite) {
      throw unfit(value, type);
    }
    return narrow
        ? (Number) Float.valueOf((float) result + 0.0f)
        : (Number) Double.valueOf(result + 0.0);
  }

  private static boolean isFloating(Object value) {
    return value instanceof Double || value instanceof Float;
  }

  private static Number specialOrDecimal(Object value, DataType type) {
    String text = value instanceof String given ? given.trim().toLowerCase(Locale.ROOT) : "";
    return switch (text) {
      case "nan" -> Double.valueOf(Double.NaN);
      case "infinity", "+infinity", "inf" -> Double.valueOf(Double.POSITIVE_INFINITY);
      case "-infinity", "-inf" -> Double.valueOf(Double.NEGATIVE_INFINITY);
      default -> toDecimal(value, type);
    };
  }

  static BigDecimal toStoredDecimal(Object value, boolean keepsTrailingZeros) {
    BigDecimal decimal = toDecimal(value, DataType.BIG_DECIMAL);
    if (!keepsTrailingZeros && decimal.scale() > Short.MIN_VALUE) {
      decimal = decimal.stripTrailingZeros();
    }
    // Pinot stores the scale in two bytes.
    if (decimal.scale() != (short) decimal.scale()) {
      throw unfit(value, DataType.BIG_DECIMAL);
    }
    return decimal;
  }

  static int toBoolean(Object value) {
    String text = value instanceof String given ? given.trim() : "";
    if (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")) {
      return text.equalsIgnoreCase("true") ? 1 : 0;
    }
    long number = toLong(value, DataType.BOOLEAN, false);
    if (number != 0 && number != 1) {
      throw unfit(value, DataType.BOOLEAN);
    }
    return (int) number;
  }

  private static BigDecimal toDecimal(Object value, DataType type) {
    if (value instanceof BigDecimal decimal) {
      return decimal;
    }
    if (value instanceof Boolean truth) {
      return truth ? BigDecimal.ONE : BigDecimal.ZERO;
    }
    String text = value instanceof Number || value instanceof String ? value.toString().trim() : "";
    try {
      return new BigDecimal(text.length() > LONGEST_TEXT ? "" : text);
    } catch (NumberFormatException e) {
      throw unfit(value, type);
    }
  }

  static UnfitValue unfit(Object value, DataType type) {
    return UnfitValue.tolerable(value, "does not fit " + type);
  }
}
