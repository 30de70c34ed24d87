package io.pinotext.spi.widening;

import java.math.BigDecimal;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.data.FieldSpec.FieldType;
import org.jspecify.annotations.Nullable;

/** A column as a segment stores it and as the table declares it, and how values get across. */
public final class TypeChange {
  private final FieldSpec stored;
  private final FieldSpec declared;
  private final @Nullable Widening widening;

  public TypeChange(FieldSpec stored, FieldSpec declared) {
    this.stored = stored;
    this.declared = declared;
    this.widening = Widening.between(stored.getDataType(), declared.getDataType());
  }

  /** Whether the two differ in type, or in being single- or multi-value. */
  public static boolean exists(FieldSpec stored, FieldSpec declared) {
    return stored.getDataType() != declared.getDataType()
        || stored.isSingleValueField() != declared.isSingleValueField();
  }

  /** A column's type as messages name it: {@code INT}, or {@code INT[]} if multi-value. */
  public static String typeOf(FieldSpec column) {
    return column.getDataType() + (column.isSingleValueField() ? "" : "[]");
  }

  public FieldSpec stored() {
    return stored;
  }

  public FieldSpec declared() {
    return declared;
  }

  /** The rule for the column's values, or null if only some of them may convert. */
  public @Nullable Widening widening() {
    return widening;
  }

  /** Whether the rule table covers the change, whatever the column holds. */
  public boolean isCompatible() {
    return widening != null && (stored.isSingleValueField() || !declared.isSingleValueField());
  }

  /**
   * Whether a stored value may not be found again from what it converts to. A BIG_DECIMAL may have
   * kept trailing zeros, which a lookup by text would not find.
   */
  public boolean mayMergeValues() {
    return widening == null
        || (widening != Widening.SAME_VALUES
            && (!widening.isOneToOne() || stored.getDataType() == DataType.BIG_DECIMAL));
  }

  /**
   * The stored value that is taken for a missing one when no null vector says which rows are
   * missing: a dimension's MIN_VALUE or -Infinity, if that is its default. Null if there is none,
   * since any other default, and 0 above all, may be a real value.
   */
  public @Nullable Object missingMarker() {
    DataType type = stored.getDataType();
    if (stored.getFieldType() == FieldType.METRIC
        || !type.isNumeric()
        || type == DataType.BIG_DECIMAL) {
      return null;
    }
    Object marker = FieldSpec.getDefaultNullValue(FieldType.DIMENSION, type, null);
    return marker.equals(stored.getDefaultNullValue()) ? marker : null;
  }

  /**
   * Converts a value that is present, or an element of a multi-value one. Returns null if that
   * would take a guess: 3000000000 as an INT, 1.5 as a LONG, "007" as a number, an infinity as a
   * BIG_DECIMAL.
   */
  public @Nullable Object convert(Object value) {
    if (widening == null) {
      return ExactConversions.convert(value, stored.getDataType(), declared);
    }
    if (widening == Widening.NUMBER_TO_BIG_DECIMAL) {
      return ExactConversions.toNumber((Number) value, declared);
    }
    return widening.apply(value);
  }

  /**
   * The stored value that {@link #convert} turns into this one, or null if there is none. Where
   * several do, as beyond 2^53 from LONG to DOUBLE, it is one of them.
   */
  public @Nullable Object storedFormOf(Object value) {
    if (widening == Widening.SAME_VALUES) {
      return value;
    }
    Number number =
        value instanceof String ? ExactConversions.parse((String) value) : asNumber(value);
    Object candidate = number == null ? null : ExactConversions.cast(number, stored);
    Object converted = candidate == null ? null : convert(candidate);
    if (converted instanceof BigDecimal) {
      return ((BigDecimal) converted).compareTo((BigDecimal) value) == 0 ? candidate : null;
    }
    return value.equals(converted) ? candidate : null;
  }

  private static @Nullable Number asNumber(Object value) {
    return value instanceof Number ? (Number) value : null;
  }

  @Override
  public String toString() {
    return typeOf(stored) + " to " + typeOf(declared);
  }
}
