package io.pinotext.segment.override;

import io.pinotext.spi.override.ConfigJson;
import io.pinotext.spi.override.ConsumingIndex;
import io.pinotext.spi.override.ConsumingOverride;
import io.pinotext.spi.override.InvalidOverrideException;
import io.pinotext.spi.override.JsonObjects;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.pinot.segment.local.utils.TableConfigUtils;
import org.apache.pinot.segment.spi.index.IndexService;
import org.apache.pinot.segment.spi.index.IndexType;
import org.apache.pinot.segment.spi.index.MergedColumnConfigDeserializer;
import org.apache.pinot.segment.spi.index.StandardIndexes;
import org.apache.pinot.spi.config.table.FieldConfig;
import org.apache.pinot.spi.config.table.IndexingConfig;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.config.table.TableType;
import org.apache.pinot.spi.config.table.TierConfig;
import org.apache.pinot.spi.data.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Reads {@code tierOverwrites.consuming} as Pinot's development line does: each key replaces the
 * one beside it whole, and the result must be a valid config by itself.
 */
final class ConsumingTier {
  static final String NAME = "consuming";
  static final String OVERWRITES = "tierOverwrites";
  static final String PLACE = OVERWRITES + "." + NAME;

  private static final String INDEXES = "indexes";
  private static final String CODEC = "compressionCodec";
  private static final Set<String> FIELD_KEYS =
      Set.of("encodingType", INDEXES, "indexType", "indexTypes", CODEC, "properties");
  private static final Set<String> TABLE_KEYS =
      Set.of(
          "noDictionaryColumns",
          "noDictionaryConfig",
          "onHeapDictionaryColumns",
          "varLengthDictionaryColumns",
          "invertedIndexColumns",
          "jsonIndexColumns",
          "jsonIndexConfigs",
          "rangeIndexColumns",
          "bloomFilterColumns",
          "bloomFilterConfigs");

  private final TableConfig tableConfig;

  /** The JSON of the table's index config and of each field config, if it has the tier. */
  private final List<Map<String, Object>> holders = new ArrayList<>();

  ConsumingTier(TableConfig tableConfig) {
    this.tableConfig = tableConfig;
    List<TierConfig> realTiers =
        Objects.requireNonNullElse(tableConfig.getTierConfigsList(), List.of());
    if (tableConfig.getTableType() == TableType.REALTIME
        && realTiers.stream().noneMatch(tier -> NAME.equals(tier.getName()))) {
      holders.add(ConfigJson.toMap(tableConfig.getIndexingConfig()));
      ConsumingShapes.fieldConfigsOf(tableConfig)
          .forEach(field -> holders.add(ConfigJson.toMap(field)));
      holders.removeIf(holder -> tierOf(holder) == null);
    }
  }

  boolean isPresent() {
    return !holders.isEmpty();
  }

  /** The shapes that the tier gives the columns that it changes. */
  Map<String, ColumnShape> changedColumns(Schema schema, Map<String, ColumnShape> persisted) {
    try {
      holders.forEach(ConsumingTier::checkKeys);
      TableConfig merged = merge(schema);
      Map<String, ColumnShape> changed = shapesOf(merged, schema);
      changed
          .values()
          .removeIf(shape -> !differs(Objects.requireNonNull(persisted.get(shape.name())), shape));
      changed.values().forEach(shape -> checkAsPinotWould(merged, shape));
      return changed;
    } catch (InvalidOverrideException e) {
      throw new InvalidOverrideException(PLACE, e);
    }
  }

  private static @Nullable Object tierOf(Map<String, Object> holder) {
    return JsonObjects.copyOf(holder.get(OVERWRITES)).get(NAME);
  }

  private static void checkKeys(Map<String, Object> holder) {
    String column = (String) holder.get("name");
    Map<String, Object> changes =
        JsonObjects.require(
            column,
            "the tier",
            tierOf(holder),
            column == null
                ? "{\"noDictionaryColumns\": []}"
                : "{\"encodingType\": \"DICTIONARY\"}");
    changes
        .entrySet()
        .removeIf(
            key ->
                holder.containsKey(key.getKey())
                    && Objects.equals(holder.get(key.getKey()), key.getValue()));
    Set<String> allowed = column == null ? TABLE_KEYS : FIELD_KEYS;
    for (String key : changes.keySet()) {
      if (!allowed.contains(key)) {
        throw new InvalidOverrideException(
            column,
            "'" + key + "' cannot differ while consuming",
            "use only " + new TreeSet<>(allowed));
      }
    }
    if (column == null) {
      return;
    }
    if (changes.get(CODEC) != null) {
      throw new InvalidOverrideException(
          column,
          "a consuming segment is not compressed",
          "set compressionCodec to null in the tier");
    }
    // The tier must repeat the indexes that it keeps. Only the others are overrides.
    Map<String, Object> own = JsonObjects.copyOf(holder.get(INDEXES));
    if (changes.get(INDEXES) != null) {
      Map<String, Object> indexes =
          JsonObjects.require(column, INDEXES, changes.get(INDEXES), "{\"inverted\": {}}");
      indexes.entrySet().removeAll(own.entrySet());
      indexes.forEach((name, entry) -> checkIndexEntry(column, name, entry));
    }
    Object encoding = changes.get("encodingType");
    if (encoding != null) {
      ConsumingOverride.parse(column, Map.of("encodingType", encoding));
    }
  }

  private static void checkIndexEntry(String column, String name, @Nullable Object entry) {
    ConsumingOverride.parse(column, Map.of(INDEXES, Collections.singletonMap(name, entry)));
    Map<String, Object> settings = JsonObjects.copyOf(entry);
    if ("false".equalsIgnoreCase(String.valueOf(settings.get("enabled")))
        && settings.get("disabled") == null) {
      throw new InvalidOverrideException(
          column,
          "Pinot ignores \"enabled\": false in a tier, and leaves the " + name + " index on",
          "write \"disabled\": true");
    }
  }

  private TableConfig merge(Schema schema) {
    TableConfig merged = TableConfigUtils.overwriteTableConfigForTier(tableConfig, NAME);
    // Pinot logs a tier that it cannot parse, and returns its input.
    if (merged == tableConfig) {
      throw new InvalidOverrideException(
          null, "a value has the wrong type", "write each value as it is written outside the tier");
    }
    IndexingConfig indexing = merged.getIndexingConfig();
    Set<String> misspelled = new HashSet<>(indexing.getAllReferencedColumns());
    misspelled.removeAll(tableConfig.getIndexingConfig().getAllReferencedColumns());
    for (String column : misspelled) {
      if (column == null || !schema.hasColumn(column)) {
        throw new InvalidOverrideException(
            column, "the schema has no such column", "name a column of the schema");
      }
    }
    Set<String> listedRaw =
        new HashSet<>(Objects.requireNonNullElse(indexing.getNoDictionaryColumns(), List.of()));
    if (indexing.getNoDictionaryConfig() != null) {
      listedRaw.addAll(indexing.getNoDictionaryConfig().keySet());
    }
    for (FieldConfig field : ConsumingShapes.fieldConfigsOf(merged)) {
      if (field.getEncodingType() == FieldConfig.EncodingType.DICTIONARY
          && listedRaw.contains(field.getName())) {
        throw new InvalidOverrideException(
            field.getName(),
            "encodingType is DICTIONARY, but noDictionaryColumns or noDictionaryConfig keeps the column raw",
            "repeat that setting without the column in tableIndexConfig." + PLACE);
      }
    }
    return merged;
  }

  private static Map<String, ColumnShape> shapesOf(TableConfig merged, Schema schema) {
    try {
      return ColumnShape.allOf(merged, schema);
    } catch (MergedColumnConfigDeserializer.ConfigDeclaredTwiceException e) {
      throw new InvalidOverrideException(
          e.getColumn(),
          String.valueOf(e.getMessage()),
          "declare the index in one place, counting what the tier inherits");
    } catch (RuntimeException e) {
      throw new InvalidOverrideException(
          null,
          "Pinot cannot read the indexes (" + e.getMessage() + ")",
          "write them as they are written outside the tier");
    }
  }

  /** Whether the tier changes the column. It may drop an index built at commit, but not add one. */
  private static boolean differs(ColumnShape persisted, ColumnShape consuming) {
    Set<IndexType<?, ?, ?>> built =
        Arrays.stream(ConsumingIndex.values()).map(ColumnShape::typeOf).collect(Collectors.toSet());
    boolean differs = false;
    for (IndexType<?, ?, ?> type : IndexService.getInstance().getAllIndexes()) {
      if (persisted.sameIndex(type, consuming)) {
        continue;
      }
      if (built.contains(type) || type.equals(StandardIndexes.forward())) {
        differs = true;
      } else if (consuming.has(type)) {
        throw persisted.refusal(
            "a consuming segment has no "
                + type.getPrettyName()
                + " index, so overriding it would do nothing",
            "set it outside the tier, or remove it");
      }
    }
    return differs;
  }

  private static void checkAsPinotWould(TableConfig merged, ColumnShape shape) {
    for (IndexType<?, ?, ?> type :
        List.<IndexType<?, ?, ?>>of(StandardIndexes.forward(), StandardIndexes.dictionary())) {
      try {
        type.validate(shape.configs(), shape.field(), merged);
      } catch (RuntimeException e) {
        throw shape.refusal(
            String.valueOf(e.getMessage()),
            "make the tier valid by itself; a dictionary needs \"compressionCodec\": null there");
      }
    }
  }
}
