package io.pinotext.mc2pinot.transform;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import io.pinotext.mc2pinot.read.Nested;
import io.pinotext.mc2pinot.read.WantedColumns;
import io.pinotext.mc2pinot.table.Ingestion;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.utils.BytesUtils;
import org.jspecify.annotations.Nullable;

/**
 * Carries values into Pinot's transforms and back. Transforms see times as the numbers that Pinot's
 * readers give. One that hands such a number on untouched, as a rename or flattening does, is
 * recognized by identity and gets its meaning back, so a date is never taken for milliseconds.
 */
final class TransformValues {
  private final String delimiter;
  private final Map<String, String> spellings = new HashMap<>();
  private final IdentityHashMap<Object, Object> originals = new IdentityHashMap<>();

  TransformValues(Ingestion ingestion) {
    delimiter = ingestion.delimiter();
    for (String path : ingestion.nestedPaths()) {
      for (int end = path.length(); end > 0; end = path.lastIndexOf(delimiter, end - 1)) {
        spellings.put(WantedColumns.fold(path.substring(0, end)), path.substring(0, end));
      }
    }
  }

  void startRow() {
    if (!originals.isEmpty()) {
      originals.clear();
    }
  }

  /**
   * @param text whether the schema says that the column holds text
   */
  @Nullable Object toPinot(String column, @Nullable Object value, boolean text) {
    if (value == null || value instanceof Number || value instanceof String) {
      return value;
    }
    Object copy =
        Nested.mapLeaves(
            value, leaf -> text && leaf instanceof byte[] ? decode(leaf) : standIn(leaf));
    if (!spellings.isEmpty()) {
      respell(column, copy);
    }
    return copy;
  }

  private Object decode(Object binary) {
    byte[] bytes = (byte[]) binary;
    return Utf8.isWellFormed(bytes) ? new String(bytes, UTF_8) : standIn(bytes);
  }

  // The constructors give objects that no other value shares, which valueOf does not.
  @SuppressWarnings({"removal", "deprecation"})
  private Object standIn(Object value) {
    Object standIn;
    if (value instanceof Instant instant) {
      standIn = new Long(instant.toEpochMilli());
    } else if (value instanceof LocalDate date) {
      standIn = new Integer(Math.toIntExact(date.toEpochDay()));
    } else if (value instanceof LocalTime time) {
      standIn = new Integer((int) (time.toNanoOfDay() / 1_000_000));
    } else if (value instanceof UUID) {
      standIn = value.toString();
    } else if (value instanceof byte[]) {
      standIn = value;
    } else {
      return value;
    }
    originals.put(standIn, value);
    return standIn;
  }

  /** Gives struct fields the letter case in which the table names them once flattened. */
  @SuppressWarnings("unchecked")
  private void respell(String path, @Nullable Object value) {
    if (value instanceof Object[] elements) {
      for (Object element : elements) {
        respell(path, element);
      }
    } else if (value instanceof Map<?, ?>) {
      Map<String, Object> struct = (Map<String, Object>) value;
      for (String key : List.copyOf(struct.keySet())) {
        String spelled = spellings.get(WantedColumns.fold(path + delimiter + key));
        if (spelled != null && spelled.length() > key.length()) {
          String spelledKey = spelled.substring(spelled.length() - key.length());
          if (!struct.containsKey(spelledKey)) {
            struct.put(spelledKey, struct.remove(key));
          }
          respell(spelled, struct.get(spelledKey));
        }
      }
    }
  }

  @Nullable Object fromPinot(@Nullable Object value, FieldSpec field) {
    if (originals.isEmpty() && (value instanceof Number || value instanceof String)) {
      return value;
    }
    return Nested.mapLeaves(value, leaf -> restore(leaf, field));
  }

  private Object restore(Object value, FieldSpec field) {
    Object original = originals.get(value);
    if (original != null) {
      return original;
    }
    // Bytes that a function made are no text. Pinot writes them in hex.
    return value instanceof byte[] bytes && field.getDataType() == DataType.STRING
        ? BytesUtils.toHexString(bytes)
        : value;
  }
}
