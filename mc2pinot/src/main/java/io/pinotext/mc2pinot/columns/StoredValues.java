package io.pinotext.mc2pinot.columns;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.util.Map;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.utils.BigDecimalUtils;
import org.apache.pinot.spi.utils.MapUtils;

/** Moves values between {@link Values} and the objects that Pinot uses for a stored type. */
public final class StoredValues {
  private StoredValues() {}

  public static Values create(DataType storedType, int capacity) {
    return storedType.isFixedWidth() ? new Numbers(capacity) : new Texts(capacity, capacity * 8);
  }

  @SuppressWarnings("unchecked")
  public static void add(DataType storedType, Values values, Object value) {
    switch (storedType) {
      case INT, LONG -> ((Numbers) values).add(((Number) value).longValue());
      case FLOAT -> ((Numbers) values).add(Float.floatToRawIntBits((Float) value));
      case DOUBLE -> ((Numbers) values).add(Double.doubleToRawLongBits((Double) value));
      case BIG_DECIMAL -> ((Texts) values).add(BigDecimalUtils.serialize((BigDecimal) value));
      case STRING -> ((Texts) values).add(((String) value).getBytes(UTF_8));
      case BYTES -> ((Texts) values).add((byte[]) value);
      case MAP -> ((Texts) values).add(MapUtils.serializeMap((Map<String, Object>) value));
      default -> throw new IllegalArgumentException(storedType + " is no stored type");
    }
  }

  public static Object get(DataType storedType, Values values, int index) {
    return switch (storedType) {
      case INT -> Integer.valueOf((int) ((Numbers) values).get(index));
      case LONG -> Long.valueOf(((Numbers) values).get(index));
      case FLOAT -> Float.valueOf(Float.intBitsToFloat((int) ((Numbers) values).get(index)));
      case DOUBLE -> Double.valueOf(Double.longBitsToDouble(((Numbers) values).get(index)));
      case BIG_DECIMAL -> BigDecimalUtils.deserialize(((Texts) values).copy(index));
      case STRING -> ((Texts) values).string(index);
      case BYTES -> ((Texts) values).copy(index);
      case MAP -> MapUtils.deserializeMap(((Texts) values).copy(index));
      default -> throw new IllegalArgumentException(storedType + " is no stored type");
    };
  }
}
