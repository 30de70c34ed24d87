package io.pinotext.segment.override;

import io.pinotext.spi.override.ConsumingIndex;
import io.pinotext.spi.override.ConsumingOverride;
import io.pinotext.spi.override.IndexOverride;
import io.pinotext.spi.override.InvalidOverrideException;
import io.pinotext.spi.override.JsonObjects;
import java.util.List;
import java.util.Map;

/**
 * Writes one column's override into its consuming tier. A tier replaces keys whole and may declare
 * an index only once, so this repeats what the column keeps and clears what would conflict.
 */
final class ColumnMigration {
  private static final String ENCODING = "encodingType";
  private static final String INDEXES = "indexes";
  private static final String INDEX_TYPE = "indexType";
  private static final String INDEX_TYPES = "indexTypes";

  /** The keys of the table's index config that can list a column for an index. */
  private static final Map<ConsumingIndex, List<String>> LEGACY_LISTS =
      Map.of(
          ConsumingIndex.INVERTED, List.of("invertedIndexColumns"),
          ConsumingIndex.JSON, List.of("jsonIndexColumns", "jsonIndexConfigs"));

  private static final List<String> RAW_LISTS =
      List.of("noDictionaryColumns", "noDictionaryConfig");

  private final String column;
  private final TieredJson field;
  private final TieredJson indexing;

  ColumnMigration(String column, TieredJson field, TieredJson indexing) {
    this.column = column;
    this.field = field;
    this.indexing = indexing;
  }

  void write(ConsumingOverride override) {
    ConsumingOverride.Encoding encoding = override.encoding().orElse(null);
    IndexOverride inverted = override.indexes().get(ConsumingIndex.INVERTED);
    boolean addsInverted =
        inverted != null && inverted.isEnabled() && !has(ConsumingIndex.INVERTED);
    if (encoding == ConsumingOverride.Encoding.DICTIONARY || addsInverted) {
      if (isRaw()) {
        addDictionary();
      }
    } else if (encoding == ConsumingOverride.Encoding.RAW && !isRaw()) {
      throw new InvalidOverrideException(
          column, "RAW cannot take a dictionary away", "remove encodingType RAW");
    }
    override
        .indexes()
        .forEach(
            (index, entry) -> {
              if (has(index) ? !entry.keepsSettings() : entry.isEnabled()) {
                replace(index, entry);
              }
            });
  }

  private boolean isRaw() {
    return "RAW".equals(field.get(ENCODING))
        || isDisabled(ConsumingIndex.DICTIONARY)
        || RAW_LISTS.stream().anyMatch(list -> indexing.lists(list, column));
  }

  private void addDictionary() {
    field.set(ENCODING, "DICTIONARY");
    field.set("compressionCodec", null);
    field.unlist(INDEXES, "dictionary");
    field.unlist(INDEXES, "forward");
    RAW_LISTS.forEach(list -> indexing.unlist(list, column));
  }

  private boolean has(ConsumingIndex index) {
    return (field.lists(INDEXES, index.key()) && !isDisabled(index))
        || field.lists(INDEX_TYPES, index.name())
        || hasAsOnlyIndexType(index)
        || legacyLists(index).stream().anyMatch(list -> indexing.lists(list, column));
  }

  /** Pinot reads the deprecated {@code indexType} only when there is no {@code indexTypes}. */
  private boolean hasAsOnlyIndexType(ConsumingIndex index) {
    return field.get(INDEX_TYPES) == null && index.name().equals(field.get(INDEX_TYPE));
  }

  private boolean isDisabled(ConsumingIndex index) {
    Object entry = JsonObjects.copyOf(field.get(INDEXES)).get(index.key());
    return Boolean.parseBoolean(String.valueOf(JsonObjects.copyOf(entry).get("disabled")));
  }

  private void replace(ConsumingIndex index, IndexOverride entry) {
    if (hasAsOnlyIndexType(index)) {
      field.set(INDEX_TYPES, List.of());
    }
    field.unlist(INDEX_TYPES, index.name());
    legacyLists(index).forEach(list -> indexing.unlist(list, column));
    Map<String, Object> indexes = JsonObjects.copyOf(field.get(INDEXES));
    indexes.put(index.key(), entry.toMap());
    field.set(INDEXES, indexes);
  }

  private static List<String> legacyLists(ConsumingIndex index) {
    return LEGACY_LISTS.getOrDefault(index, List.of());
  }
}
