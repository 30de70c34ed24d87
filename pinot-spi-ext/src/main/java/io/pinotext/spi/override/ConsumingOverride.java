package io.pinotext.spi.override;

import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What one column asks for while its segment is consuming: an encoding, and indexes that are merged
 * one by one into the column's own. Immutable, and usable with no Pinot class on the class path.
 *
 * <p>{@link ConsumingOverrides} reads it from, and puts it on, a field config. Whether a table
 * allows it is decided when the table config is validated.
 */
public final class ConsumingOverride {
  /** The property's name in a field config. */
  public static final String PROPERTY = "consumingOverride";

  /** The override that asks for nothing. Others are built from it with the {@code with} methods. */
  public static final ConsumingOverride NONE = new ConsumingOverride(null, Map.of());

  private static final String ENCODING_TYPE = "encodingType";
  private static final String INDEXES = "indexes";

  /** The values of {@code encodingType}. */
  public enum Encoding {
    RAW,
    DICTIONARY
  }

  private final @Nullable Encoding encoding;
  private final Map<ConsumingIndex, IndexOverride> indexes;

  private ConsumingOverride(
      @Nullable Encoding encoding, Map<ConsumingIndex, IndexOverride> indexes) {
    this.encoding = encoding;
    this.indexes = Collections.unmodifiableMap(indexes);
  }

  /**
   * Reads the property's value, given as maps, lists and scalars. Null and an empty object are
   * {@link #NONE}. An {@code indexes.dictionary} entry is read as the encoding that it means.
   *
   * @throws InvalidOverrideException if no table could accept the value
   */
  public static ConsumingOverride parse(String column, @Nullable Object json) {
    if (json == null) {
      return NONE;
    }
    Map<String, Object> keys =
        JsonObjects.require(column, "the value", json, "{\"encodingType\": \"DICTIONARY\"}");
    Object encodingJson = keys.remove(ENCODING_TYPE);
    Object indexesJson = keys.remove(INDEXES);
    if (!keys.isEmpty()) {
      throw new InvalidOverrideException(
          column,
          keys.keySet() + " cannot be overridden",
          "use only 'encodingType' and 'indexes', and set anything else on the column itself");
    }
    Encoding asked = encodingJson == null ? null : parseEncoding(column, encodingJson);
    ConsumingOverride override = new ConsumingOverride(asked, Map.of());
    if (indexesJson != null) {
      for (Map.Entry<String, Object> entry :
          JsonObjects.require(column, INDEXES, indexesJson, "{\"inverted\": {}}").entrySet()) {
        ConsumingIndex index = ConsumingIndex.named(column, entry.getKey());
        override = override.with(index, IndexOverride.parse(column, index, entry.getValue()));
      }
    }
    if (asked != null && asked != override.encoding) {
      throw new InvalidOverrideException(
          column, "indexes.dictionary contradicts encodingType " + asked, "keep one of the two");
    }
    return override;
  }

  private static Encoding parseEncoding(String column, Object json) {
    for (Encoding encoding : Encoding.values()) {
      if (encoding.name().equals(json)) {
        return encoding;
      }
    }
    throw new InvalidOverrideException(
        column, "'" + json + "' is not an encodingType", "use DICTIONARY or RAW, in capitals");
  }

  /** The encoding asked for, or empty to keep the column's. */
  public Optional<Encoding> encoding() {
    return Optional.ofNullable(encoding);
  }

  /** The indexes asked for or turned off. The dictionary is in {@link #encoding()}, not here. */
  public Map<ConsumingIndex, IndexOverride> indexes() {
    return indexes;
  }

  public boolean isEmpty() {
    return equals(NONE);
  }

  public ConsumingOverride withEncoding(Encoding newEncoding) {
    return new ConsumingOverride(newEncoding, indexes);
  }

  /** Turns an index on. If the column has it already, it keeps its settings. */
  public ConsumingOverride withIndex(ConsumingIndex index) {
    return withIndex(index, Map.of());
  }

  /** Turns an index on with settings, named as in a field config's {@code indexes}. */
  public ConsumingOverride withIndex(ConsumingIndex index, Map<String, ?> settings) {
    return with(index, new IndexOverride(true, settings));
  }

  public ConsumingOverride withoutIndex(ConsumingIndex index) {
    return with(index, new IndexOverride(false, Map.of()));
  }

  private ConsumingOverride with(ConsumingIndex index, IndexOverride entry) {
    if (index == ConsumingIndex.DICTIONARY) {
      return withEncoding(entry.isEnabled() ? Encoding.DICTIONARY : Encoding.RAW);
    }
    Map<ConsumingIndex, IndexOverride> merged = new EnumMap<>(ConsumingIndex.class);
    merged.putAll(indexes);
    merged.put(index, entry);
    return new ConsumingOverride(encoding, merged);
  }

  /** The property's value, as {@link #parse} reads it. */
  public Map<String, Object> toMap() {
    Map<String, Object> json = new LinkedHashMap<>();
    if (encoding != null) {
      json.put(ENCODING_TYPE, encoding.name());
    }
    if (!indexes.isEmpty()) {
      Map<String, Object> entries = new LinkedHashMap<>();
      indexes.forEach((index, entry) -> entries.put(index.key(), entry.toMap()));
      json.put(INDEXES, entries);
    }
    return json;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ConsumingOverride
        && encoding == ((ConsumingOverride) other).encoding
        && indexes.equals(((ConsumingOverride) other).indexes);
  }

  @Override
  public int hashCode() {
    return Objects.hash(encoding, indexes);
  }

  @Override
  public String toString() {
    return toMap().toString();
  }
}
