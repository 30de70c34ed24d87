package io.pinotext.segment.resolution;

import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.utils.BigDecimalUtils;

/** Reads a boxed value in whichever type an operator asks for, as Pinot's own readers do. */
final class Values {
  private Values() {}

  static int asInt(Object value) {
    return value instanceof String ? Integer.parseInt((String) value) : ((Number) value).intValue();
  }

  static long asLong(Object value) {
    return value instanceof String ? Long.parseLong((String) value) : ((Number) value).longValue();
  }

  static float asFloat(Object value) {
    return value instanceof String
        ? Float.parseFloat((String) value)
        : ((Number) value).floatValue();
  }

  static double asDouble(Object value) {
    return value instanceof String
        ? Double.parseDouble((String) value)
        : ((Number) value).doubleValue();
  }

  static BigDecimal asBigDecimal(Object value) {
    if (value instanceof BigDecimal) {
      return (BigDecimal) value;
    }
    if (value instanceof String) {
      return new BigDecimal((String) value);
    }
    return value instanceof Float || value instanceof Double
        ? BigDecimal.valueOf(((Number) value).doubleValue())
        : BigDecimal.valueOf(((Number) value).longValue());
  }

  static String asString(Object value) {
    return value instanceof String ? (String) value : FieldSpec.getStringValue(value);
  }

  static byte[] asBytes(Object value) {
    if (value instanceof String) {
      return ((String) value).getBytes(StandardCharsets.UTF_8);
    }
    if (value instanceof BigDecimal) {
      return BigDecimalUtils.serialize((BigDecimal) value);
    }
    if (value instanceof byte[]) {
      return (byte[]) value;
    }
    throw new UnsupportedOperationException("Cannot read a number as BYTES");
  }

  /** A query's literal as a value of the type. Ingestion stores no -0.0, so that is 0.0. */
  static Object parse(String literal, DataType type) {
    Object value = type.convert(literal);
    if (value instanceof Double) {
      return (Double) value + 0.0;
    }
    return value instanceof Float ? (Object) ((Float) value + 0.0f) : value;
  }

  /** Compares values of one type. Unlike {@code compareTo}, it takes -0.0 for 0.0. */
  @SuppressWarnings("unchecked")
  static int compare(Object left, Object right) {
    if (left instanceof Double || left instanceof Float) {
      return Double.compare(asDouble(left) + 0.0, asDouble(right) + 0.0);
    }
    return ((Comparable<Object>) left).compareTo(right);
  }

  static boolean same(Object left, Object right) {
    if (left instanceof byte[] && right instanceof byte[]) {
      return Arrays.equals((byte[]) left, (byte[]) right);
    }
    return left.getClass() == right.getClass() && compare(left, right) == 0;
  }
}
