package io.pinotext.mc2pinot.convert;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.pinotext.mc2pinot.columns.StoredValues;
import io.pinotext.mc2pinot.columns.Values;
import io.pinotext.mc2pinot.read.JsonText;
import io.pinotext.mc2pinot.read.Nested;
import io.pinotext.mc2pinot.table.Table;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Map;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.jspecify.annotations.Nullable;

/** Converts any input value for one column. Every rule about values is in or behind this class. */
final class ValueConverter {
  private final FieldSpec field;
  private final DataType type;
  private final boolean computed;
  private final TimeValues times;
  private final TextValues texts;
  private final @Nullable TimeColumn timeColumn;

  ValueConverter(FieldSpec field, Table table, ZoneId zone) {
    this.field = field;
    type = field.getDataType();
    computed = table.ingestion().computed().contains(field.getName());
    times = new TimeValues(field, table.schema(), zone);
    texts = new TextValues(field);
    timeColumn = table.isTimeColumn(field) ? new TimeColumn(field, table) : null;
  }

  int mostLength() {
    return texts.mostLength();
  }

  @Nullable TimeColumn timeColumn() {
    return timeColumn;
  }

  /** Adds the entries of one row: none if it amounts to null. */
  void addRow(Object value, Values target) {
    if (Nested.isScalar(value) || type == DataType.JSON || type == DataType.MAP) {
      add(value, target);
      return;
    }
    @Nullable Object[] elements = Nested.elements(value);
    if (elements == null && value instanceof Map<?, ?> map && !field.isSingleValueField()) {
      elements = map.values().toArray();
    }
    if (elements == null || (field.isSingleValueField() && isDocument(elements))) {
      add(value, target);
      return;
    }
    int before = target.size();
    for (Object element : elements) {
      if (element != null) {
        add(element, target);
      }
    }
    if (field.isSingleValueField() && target.size() > before + 1) {
      throw UnfitValue.tolerable(value, "has several values, but the column is single-value");
    }
  }

  /** A list of lists or structs makes sense in a STRING column only as JSON. */
  private boolean isDocument(@Nullable Object[] elements) {
    return type == DataType.STRING
        && Arrays.stream(elements).anyMatch(e -> e instanceof Map || e instanceof Object[]);
  }

  /** Adds one entry, or none if the value amounts to null. */
  void add(Object value, Values target) {
    Object stored = convert(value);
    if (stored != null) {
      if (timeColumn != null) {
        timeColumn.check(stored);
      }
      StoredValues.add(type.getStoredType(), target, stored);
    }
  }

  private @Nullable Object convert(Object given) {
    Object value = unwrap(given);
    if (value == null) {
      return null;
    }
    if (value instanceof byte[] bytes && type != DataType.BYTES) {
      value = TextValues.decode(bytes);
    }
    value = times.adapt(value);
    return switch (type) {
      case INT, LONG, TIMESTAMP -> NumberValues.toLong(value, type, computed);
      case FLOAT, DOUBLE -> NumberValues.toFloating(value, type);
      case BIG_DECIMAL -> NumberValues.toStoredDecimal(value, field.isAllowTrailingZeros());
      case BOOLEAN -> NumberValues.toBoolean(value);
      case STRING -> texts.toText(value);
      case JSON -> texts.toJson(value);
      case BYTES -> texts.toBytes(value);
      case MAP -> toMap(value);
      default -> throw NumberValues.unfit(value, type);
    };
  }

  /** In a column that cannot hold JSON, a struct or list of one value stands for that value. */
  private @Nullable Object unwrap(@Nullable Object value) {
    if (value == null
        || Nested.isScalar(value)
        || type.getStoredType() == DataType.STRING
        || type == DataType.MAP) {
      return value;
    }
    @Nullable Object[] elements =
        value instanceof Map<?, ?> map ? map.values().toArray() : Nested.elements(value);
    if (elements == null || elements.length > 1) {
      return value;
    }
    return elements.length == 0 ? null : unwrap(elements[0]);
  }

  private static Object toMap(Object value) {
    try {
      Object map =
          value instanceof String text
              ? TextValues.WHOLE_JSON.forType(Object.class).readValue(text)
              : JsonText.plain(value);
      if (map instanceof Map) {
        return map;
      }
      throw NumberValues.unfit(value, DataType.MAP);
    } catch (JsonProcessingException e) {
      throw NumberValues.unfit(value, DataType.MAP);
    }
  }
}
