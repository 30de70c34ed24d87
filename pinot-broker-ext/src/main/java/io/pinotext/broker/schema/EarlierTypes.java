package io.pinotext.broker.schema;

import io.pinotext.spi.widening.Widening;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.pinot.spi.data.FieldSpec.DataType;

/** The rule table read backwards, for a broker that cannot see the types that segments store. */
public final class EarlierTypes {
  private static final Map<DataType, List<DataType>> SOURCES = new EnumMap<>(DataType.class);

  static {
    for (DataType to : DataType.values()) {
      SOURCES.put(
          to,
          Arrays.stream(DataType.values())
              .filter(from -> from != to && from.isNumeric() && Widening.between(from, to) != null)
              .collect(Collectors.toUnmodifiableList()));
    }
  }

  private EarlierTypes() {}

  /** The numeric types that widen to this one. */
  public static List<DataType> of(DataType type) {
    return SOURCES.getOrDefault(type, List.of());
  }

  /** Whether more than one LONG rounds to this DOUBLE. */
  public static boolean standsForSeveralLongs(double value) {
    return Math.abs(value) >= 0x1p53;
  }
}
