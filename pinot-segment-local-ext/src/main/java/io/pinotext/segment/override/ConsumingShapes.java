package io.pinotext.segment.override;

import io.pinotext.spi.override.ConsumingOverride;
import io.pinotext.spi.override.ConsumingOverrides;
import io.pinotext.spi.override.InvalidOverrideException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.apache.pinot.segment.spi.index.FieldIndexConfigs;
import org.apache.pinot.segment.spi.index.StandardIndexes;
import org.apache.pinot.spi.config.table.FieldConfig;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.config.table.TableType;
import org.apache.pinot.spi.data.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Works out the shape of a table's consuming segments from both spellings of an override. The
 * controller and the servers both go through {@link #resolve}, so their rules cannot differ.
 */
public final class ConsumingShapes {
  private ConsumingShapes() {}

  /** Adds the rules for overrides to Pinot's validation of a table config. */
  public static void validate(
      TableConfig tableConfig, Schema schema, @Nullable String typesToSkip) {
    if (typesToSkip == null
        || Arrays.stream(typesToSkip.split(",")).noneMatch("ALL"::equalsIgnoreCase)) {
      resolve(tableConfig, schema);
    }
  }

  /**
   * The index configs that consuming segments use, for the overridden columns only. Changes neither
   * argument.
   *
   * @throws InvalidOverrideException if any override of the table is refused
   */
  public static Map<String, FieldIndexConfigs> resolve(TableConfig tableConfig, Schema schema) {
    Map<String, ConsumingOverride> overrides = overridesOf(tableConfig);
    ConsumingTier tier = new ConsumingTier(tableConfig);
    if (overrides.isEmpty() && !tier.isPresent()) {
      return Map.of();
    }
    Map<String, ColumnShape> persisted = ColumnShape.allOf(tableConfig, schema);
    Map<String, ColumnShape> asked = new TreeMap<>();
    if (tier.isPresent()) {
      asked.putAll(tier.changedColumns(schema, persisted));
    }
    overrides.forEach(
        (column, override) -> {
          ColumnShape base = persisted.get(column);
          if (base == null) {
            throw new InvalidOverrideException(
                column, "the schema has no such stored column", "name a column of the schema");
          }
          if (asked.put(column, base.with(override)) != null) {
            throw new InvalidOverrideException(
                column, "tierOverwrites.consuming changes this column too", "keep one of the two");
          }
        });

    Map<String, ColumnShape> applied = new TreeMap<>();
    persisted.forEach(
        (column, base) -> {
          ColumnShape shape = asked.get(column);
          if (shape != null) {
            try {
              ColumnRules.check(tableConfig, base, shape);
            } catch (InvalidOverrideException e) {
              throw overrides.containsKey(column)
                  ? e
                  : new InvalidOverrideException(ConsumingTier.PLACE, e);
            }
            applied.put(column, marked(base, shape));
          }
        });
    RollUpRule.check(tableConfig, persisted, asked);
    RollUpRule.check(tableConfig, persisted, applied);

    Map<String, FieldIndexConfigs> configs = new TreeMap<>();
    applied.forEach((column, shape) -> configs.put(column, shape.configs()));
    return configs;
  }

  /** The shape to build, in which what only the override brings is marked as added. */
  private static ColumnShape marked(ColumnShape base, ColumnShape asked) {
    ColumnShape shape =
        asked.with(StandardIndexes.forward(), base.config(StandardIndexes.forward()));
    if (asked.hasDictionary() && !base.hasDictionary()) {
      shape = shape.with(StandardIndexes.dictionary(), AddedDictionaries.CONFIG);
    } else if (base.declaresDictionary()) {
      shape = shape.with(StandardIndexes.dictionary(), base.config(StandardIndexes.dictionary()));
    }
    if (asked.has(StandardIndexes.inverted()) && !base.has(StandardIndexes.inverted())) {
      shape = shape.with(StandardIndexes.inverted(), AddedInvertedIndex.CONFIG);
    }
    return shape;
  }

  private static Map<String, ConsumingOverride> overridesOf(TableConfig tableConfig) {
    Map<String, ConsumingOverride> overrides = new LinkedHashMap<>();
    for (FieldConfig fieldConfig : fieldConfigsOf(tableConfig)) {
      ConsumingOverride override = ConsumingOverrides.get(fieldConfig);
      if (override.isEmpty()) {
        continue;
      }
      String column = fieldConfig.getName();
      if (tableConfig.getTableType() != TableType.REALTIME) {
        throw new InvalidOverrideException(
            column,
            "an OFFLINE table has no consuming segments",
            "set it on the REALTIME table only");
      }
      if (overrides.put(column, override) != null) {
        throw new InvalidOverrideException(
            column, "fieldConfigList overrides the column twice", "merge the two entries");
      }
    }
    return overrides;
  }

  static List<FieldConfig> fieldConfigsOf(TableConfig tableConfig) {
    return Objects.requireNonNullElse(tableConfig.getFieldConfigList(), List.of());
  }
}
