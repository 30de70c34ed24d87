package io.pinotext.agent.override;

import io.pinotext.spi.override.ConsumingOverride;
import io.pinotext.spi.override.ConsumingOverrides;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.pinot.segment.local.realtime.impl.RealtimeSegmentConfig;
import org.apache.pinot.segment.local.segment.index.loader.IndexLoadingConfig;
import org.apache.pinot.segment.local.utils.TableConfigUtils;
import org.apache.pinot.segment.spi.index.FieldIndexConfigs;
import org.apache.pinot.segment.spi.index.IndexService;
import org.apache.pinot.segment.spi.index.IndexType;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.DimensionFieldSpec;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.utils.JsonUtils;
import org.jspecify.annotations.Nullable;

/**
 * A table for a test, written as users write it but with single quotes. It has a dictionary column
 * {@code k}, a time column {@code ts}, and the columns that the test adds.
 */
final class TestTable {
  static final String HEADLINE =
      "{'encodingType': 'DICTIONARY', 'indexes': {'inverted': {'enabled': true}}}";

  private static final String STREAM =
      "'streamConfigs': {'streamType': 'idle', 'stream.idle.topic.name': 'events',"
          + " 'stream.idle.consumer.factory.class.name': '"
          + IdleStream.class.getName()
          + "',"
          + " 'stream.idle.decoder.class.name': '"
          + IdleStream.Decoder.class.getName()
          + "'}";

  private final Schema schema =
      new Schema.SchemaBuilder()
          .setSchemaName("events")
          .addSingleValueDimension("k", FieldSpec.DataType.INT)
          .addDateTime("ts", FieldSpec.DataType.LONG, "1:MILLISECONDS:EPOCH", "1:MILLISECONDS")
          .setPrimaryKeyColumns(List.of("k"))
          .build();
  private final List<String> fields = new ArrayList<>();
  private final List<String> indexing = new ArrayList<>(List.of(STREAM));
  private final List<String> top = new ArrayList<>();
  private String type = "REALTIME";

  /** A table whose STRING column {@code c} has this field config and override. */
  static TestTable strings(String fieldKeys, @Nullable String override) {
    return of(FieldSpec.DataType.STRING, true, fieldKeys, override);
  }

  /** A table whose STRING column {@code c} is raw and has this override. */
  static TestTable raw(@Nullable String override) {
    return strings("'encodingType': 'RAW'", override);
  }

  static TestTable of(
      FieldSpec.DataType type, boolean singleValue, String fieldKeys, @Nullable String override) {
    return new TestTable()
        .column(new DimensionFieldSpec("c", type, singleValue), fieldKeys, override);
  }

  TestTable column(FieldSpec field, String fieldKeys, @Nullable String override) {
    schema.addField(field);
    return fieldConfig(field.getName(), fieldKeys, override);
  }

  TestTable fieldConfig(String column, String keys, @Nullable String override) {
    fields.add(
        "{'name': '"
            + column
            + "', "
            + keys
            + (override == null ? "" : ", 'consumingOverride': " + override)
            + "}");
    return this;
  }

  /** Adds keys to {@code tableIndexConfig}. */
  TestTable indexing(String keys) {
    indexing.add(keys);
    return this;
  }

  /** Adds keys to the table config itself. */
  TestTable with(String keys) {
    top.add(keys + ", ");
    return this;
  }

  TestTable offline() {
    type = "OFFLINE";
    return this;
  }

  String json() {
    return ("{'tableName': 'events', 'tableType': '%s', 'tenants': {}, 'metadata': {},"
            + " 'segmentsConfig': {'timeColumnName': 'ts', 'replication': '1'},"
            + " %s 'tableIndexConfig': {%s}, 'fieldConfigList': [%s]}")
        .formatted(
            type, String.join("", top), String.join(", ", indexing), String.join(", ", fields))
        .replace('\'', '"');
  }

  TableConfig config() {
    return parse(json());
  }

  /** The config as Pinot without the agent reads it. */
  TableConfig configWithoutOverrides() {
    TableConfig config = config();
    config.setFieldConfigList(
        config.getFieldConfigList().stream()
            .map(field -> ConsumingOverrides.with(field, ConsumingOverride.NONE))
            .toList());
    return config;
  }

  Schema schema() {
    return schema;
  }

  void validate() {
    TableConfigUtils.validate(config(), schema);
  }

  static TableConfig parse(String json) {
    try {
      return JsonUtils.stringToObject(json, TableConfig.class);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The indexes that a new consuming segment is told to build for a column, by their keys. */
  Set<String> consumingIndexes(TableConfig config, String column) {
    FieldIndexConfigs configs =
        new RealtimeSegmentConfig.Builder(new IndexLoadingConfig(config, schema))
            .build()
            .getIndexConfigByCol()
            .get(column);
    return IndexService.getInstance().getAllIndexes().stream()
        .filter(index -> configs.getConfig(index).isEnabled())
        .map(IndexType::getPrettyName)
        .filter(Set.of("dictionary", "inverted", "h3", "json", "text", "vector")::contains)
        .collect(Collectors.toSet());
  }

  @Override
  public String toString() {
    return fields + " " + indexing.subList(1, indexing.size());
  }
}
