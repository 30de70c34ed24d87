package io.pinotext.agent.resolution;

import io.pinotext.agent.resolution.RandomColumn.Layout;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import org.apache.pinot.spi.config.table.ColumnPartitionConfig;
import org.apache.pinot.spi.config.table.SegmentPartitionConfig;
import org.apache.pinot.spi.config.table.StarTreeIndexConfig;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.config.table.TableType;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.utils.builder.TableConfigBuilder;

/**
 * A table that has gone through every change at once, one column each, and its twin: the same rows
 * in the same segments, all built under the new schema.
 */
final class RandomTables implements AutoCloseable {
  private static final Set<DataType> RAW_INVERTED =
      EnumSet.of(DataType.INT, DataType.LONG, DataType.FLOAT, DataType.DOUBLE, DataType.STRING);

  final List<RandomColumn> columns = new ArrayList<>();
  final TestTable changed;
  final TestTable twin;

  /** The twin again, with raw columns and no index. */
  final TestTable plainTwin;

  final boolean upsert;

  private final Random random;
  private final boolean recordsNulls;
  private final boolean columnBasedNulls;

  private final List<TestTable.Consumer> oldConsumers = new ArrayList<>();
  private int nextId;

  RandomTables(long seed) throws Exception {
    random = new Random(seed);
    recordsNulls = seed % 3 != 0;
    columnBasedNulls = recordsNulls && random.nextBoolean();
    upsert = seed % 4 == 3;
    for (RandomColumn.Change change : RandomColumn.CHANGES) {
      columns.add(new RandomColumn("c" + columns.size(), change, recordsNulls, random));
    }
    changed = new TestTable(config(column -> column.before), schema(column -> column.before));
    twin = new TestTable(config(column -> column.after), schema(column -> column.after));
    List<String> names = columns.stream().map(column -> column.name).toList();
    plainTwin =
        new TestTable(
            baseConfig().setNoDictionaryColumns(names).build(), schema(column -> column.after));
    if (upsert) {
      tables().forEach(TestTable::enableUpsert);
    }
    addSegment(true);
    addSegment(true);
    if (seed % 2 == 1) {
      for (TestTable table : tables()) {
        oldConsumers.add(table.startConsuming());
      }
      consumeMore();
    }
    changed.change(config(column -> column.after), twin.schema());
    if (random.nextInt(4) > 0) {
      addSegment(false);
    }
  }

  void growOrReload() throws Exception {
    if (oldConsumers.isEmpty()) {
      changed.reloadAll();
    } else {
      consumeMore();
    }
  }

  /** Feeds the segment that began consuming before the change. */
  private void consumeMore() throws Exception {
    List<Map<String, Object>> rows = rows(true);
    for (TestTable.Consumer consumer : oldConsumers) {
      consumer.consume(rows);
    }
  }

  private void addSegment(boolean old) throws Exception {
    List<Map<String, Object>> rows = rows(old);
    for (TestTable table : tables()) {
      table.addSegment(rows);
    }
  }

  private List<Map<String, Object>> rows(boolean old) {
    List<Map<String, Object>> rows = new ArrayList<>();
    for (int count = 20 + random.nextInt(40); count > 0; count--) {
      rows.add(
          new HashMap<>(
              Map.of("id", nextId++, "key", random.nextInt(150), "g", "g" + random.nextInt(3))));
    }
    for (RandomColumn column : columns) {
      List<Object> values = column.values(rows.size(), old);
      for (int row = 0; row < rows.size(); row++) {
        rows.get(row).put(column.name, values.get(row));
      }
    }
    return rows;
  }

  private Schema schema(Function<RandomColumn, FieldSpec> version) {
    Schema schema =
        new Schema.SchemaBuilder()
            .setSchemaName("t")
            .addSingleValueDimension("id", DataType.INT)
            .addSingleValueDimension("key", DataType.INT)
            .addSingleValueDimension("g", DataType.STRING)
            .setPrimaryKeyColumns(List.of("key"))
            .setEnableColumnBasedNullHandling(columnBasedNulls)
            .build();
    columns.stream().map(version).filter(field -> field != null).forEach(schema::addField);
    return schema;
  }

  private List<TestTable> tables() {
    return List.of(changed, twin, plainTwin);
  }

  private TableConfigBuilder baseConfig() {
    return new TableConfigBuilder(TableType.OFFLINE)
        .setTableName("t")
        .setNullHandlingEnabled(recordsNulls && !columnBasedNulls);
  }

  /** Gives each column those of its indexes that Pinot has for its type. */
  private TableConfig config(Function<RandomColumn, FieldSpec> version) {
    Map<Layout, List<String>> names = new HashMap<>();
    for (Layout layout : Layout.values()) {
      names.put(layout, new ArrayList<>());
    }
    Map<String, ColumnPartitionConfig> partitions = new HashMap<>();
    List<StarTreeIndexConfig> starTrees = new ArrayList<>();
    for (RandomColumn column : columns) {
      FieldSpec field = version.apply(column);
      if (field == null) {
        continue;
      }
      DataType type = field.getDataType();
      boolean single = field.isSingleValueField();
      boolean raw = column.layout.contains(Layout.RAW);
      boolean primitive = type.getStoredType().isFixedWidth() && type != DataType.BOOLEAN;
      for (Layout layout : column.layout) {
        boolean applies =
            switch (layout) {
              case INVERTED ->
                  !raw || (column.after.isSingleValueField() && RAW_INVERTED.contains(type));
              case RANGE -> single && (primitive || (!raw && type.isNumeric()));
              // Pinot builds one for a TIMESTAMP or JSON, but cannot add it in a reload.
              case BLOOM ->
                  type != DataType.BOOLEAN
                      && type != DataType.BIG_DECIMAL
                      && (column.before != null || type == type.getStoredType());
              default -> true;
            };
        if (applies) {
          names.get(layout).add(column.name);
        }
      }
      boolean whole = type == DataType.INT || type == DataType.LONG;
      if (column.layout.contains(Layout.PARTITIONED)
          && single
          && (whole || type == DataType.STRING)) {
        partitions.put(column.name, new ColumnPartitionConfig("Murmur", 64));
      }
      if (column.layout.contains(Layout.STAR_TREE) && single && !upsert && starTrees.size() < 6) {
        List<String> pairs = new ArrayList<>(List.of("COUNT__*", "SUM__id"));
        if (type.isNumeric()) {
          List.of("SUM", "MIN", "MAX", "DISTINCTCOUNTHLL")
              .forEach(function -> pairs.add(function + "__" + column.name));
        }
        List<String> dimensions = raw ? List.of("g") : List.of("g", column.name);
        starTrees.add(new StarTreeIndexConfig(dimensions, null, pairs, null, 3));
      }
    }
    return baseConfig()
        .setNoDictionaryColumns(names.get(Layout.RAW))
        .setInvertedIndexColumns(names.get(Layout.INVERTED))
        .setRangeIndexColumns(names.get(Layout.RANGE))
        .setBloomFilterColumns(names.get(Layout.BLOOM))
        .setSegmentPartitionConfig(new SegmentPartitionConfig(partitions))
        .setStarTreeIndexConfigs(starTrees)
        .build();
  }

  @Override
  public void close() throws IOException {
    for (TestTable table : tables()) {
      table.close();
    }
  }
}
