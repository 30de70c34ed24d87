package io.pinotext.segment.override;

import io.pinotext.spi.override.ConfigJson;
import io.pinotext.spi.override.ConsumingIndex;
import io.pinotext.spi.override.ConsumingOverride;
import io.pinotext.spi.override.IndexOverride;
import io.pinotext.spi.override.InvalidOverrideException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.apache.pinot.segment.spi.index.DictionaryIndexConfig;
import org.apache.pinot.segment.spi.index.FieldIndexConfigs;
import org.apache.pinot.segment.spi.index.FieldIndexConfigsUtil;
import org.apache.pinot.segment.spi.index.IndexService;
import org.apache.pinot.segment.spi.index.IndexType;
import org.apache.pinot.segment.spi.index.StandardIndexes;
import org.apache.pinot.spi.config.table.IndexConfig;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.Schema;

/** A column with its resolved index configs, in which Pinot's legacy lists are already merged. */
final class ColumnShape {
  /** Settings of a text index that Pinot reads by one name and writes by another. */
  private static final Set<String> WRITTEN_UNDER_OTHER_NAMES =
      Set.of("fst", "rawValue", "queryCache");

  private final FieldSpec field;
  private final FieldIndexConfigs configs;

  ColumnShape(FieldSpec field, FieldIndexConfigs configs) {
    this.field = field;
    this.configs = configs;
  }

  /** The shape that a table config gives each column of the schema. */
  static Map<String, ColumnShape> allOf(TableConfig tableConfig, Schema schema) {
    Map<String, ColumnShape> shapes = new TreeMap<>();
    FieldIndexConfigsUtil.createIndexConfigsByColName(tableConfig, schema)
        .forEach(
            (column, configs) -> {
              FieldSpec field = schema.getFieldSpecFor(column);
              if (field != null && !field.isVirtualColumn()) {
                shapes.put(column, new ColumnShape(field, configs));
              }
            });
    return shapes;
  }

  static IndexType<?, ?, ?> typeOf(ConsumingIndex index) {
    return IndexService.getInstance().getAllIndexes().stream()
        .filter(type -> type.getPrettyName().equals(index.key()))
        .findAny()
        .orElseThrow();
  }

  String name() {
    return field.getName();
  }

  FieldSpec field() {
    return field;
  }

  FieldIndexConfigs configs() {
    return configs;
  }

  <C extends IndexConfig> C config(IndexType<C, ?, ?> type) {
    return configs.getConfig(type);
  }

  boolean has(IndexType<?, ?, ?> type) {
    return config(type).isEnabled();
  }

  /** Whether the config asks for a dictionary. Pinot decides on roll-up by this. */
  boolean declaresDictionary() {
    return has(StandardIndexes.dictionary());
  }

  /** Whether a consuming segment builds a dictionary, which it does for some raw columns too. */
  boolean hasDictionary() {
    return declaresDictionary()
        || has(StandardIndexes.inverted())
        || !(field.isSingleValueField() || field.getDataType().isFixedWidth());
  }

  /** An index's settings. Several of Pinot's configs leave fields out of {@code equals}. */
  Map<String, Object> settings(IndexType<?, ?, ?> type) {
    return has(type) ? ConfigJson.toMap(config(type)) : new HashMap<>();
  }

  boolean sameIndex(IndexType<?, ?, ?> type, ColumnShape other) {
    return config(type) == other.config(type) || settings(type).equals(other.settings(type));
  }

  ColumnShape with(IndexType<?, ?, ?> type, IndexConfig config) {
    return new ColumnShape(
        field, new FieldIndexConfigs.Builder(configs).addUnsafe(type, config).build());
  }

  /** This shape with an override merged in, index by index. */
  ColumnShape with(ConsumingOverride override) {
    ColumnShape merged =
        override
            .encoding()
            .map(
                encoding ->
                    with(
                        StandardIndexes.dictionary(),
                        encoding == ConsumingOverride.Encoding.RAW
                            ? DictionaryIndexConfig.DISABLED
                            : DictionaryIndexConfig.DEFAULT))
            .orElse(this);
    for (Map.Entry<ConsumingIndex, IndexOverride> entry : override.indexes().entrySet()) {
      IndexType<?, ?, ?> type = typeOf(entry.getKey());
      if (!(entry.getValue().keepsSettings() && has(type))) {
        merged = merged.with(type, read(type, entry.getValue()));
      }
    }
    return merged;
  }

  private IndexConfig read(IndexType<?, ?, ?> type, IndexOverride entry) {
    IndexConfig config;
    try {
      config = ConfigJson.fromMap(entry.toMap(), type.getIndexConfigClass());
    } catch (UncheckedIOException e) {
      throw refusal(
          "Pinot cannot read indexes." + type.getPrettyName() + " (" + e.getMessage() + ")",
          "write it as in the column's own indexes");
    }
    // Pinot skips a setting that it does not know, so one that it does not write back is a typo.
    Map<String, Object> unknown = entry.toMap();
    unknown.values().removeIf(Objects::isNull);
    unknown.keySet().removeAll(ConfigJson.toMap(config).keySet());
    unknown.keySet().removeAll(WRITTEN_UNDER_OTHER_NAMES);
    if (!unknown.isEmpty()) {
      throw refusal(
          "the " + type.getPrettyName() + " index has no settings " + unknown.keySet(),
          "correct or remove them");
    }
    return config;
  }

  InvalidOverrideException refusal(String reason, String fix) {
    return new InvalidOverrideException(name(), reason, fix);
  }
}
