package io.pinotext.broker.schema;

import io.pinotext.segment.history.ColumnHistory;
import io.pinotext.segment.history.StoredHistory;
import io.pinotext.spi.widening.SchemaFingerprint;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.pinot.broker.broker.helix.BaseBrokerStarter;
import org.apache.pinot.common.request.PinotQuery;
import org.apache.pinot.spi.config.provider.PinotConfigProvider;
import org.apache.pinot.spi.config.provider.SchemaChangeListener;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.config.table.TableType;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.utils.builder.TableNameBuilder;
import org.jspecify.annotations.Nullable;

/** The broker's schemas, for the parts of Pinot that are given only a table's name. */
public final class TableSchemas {
  private static final Map<String, SchemaHistory> HISTORIES = new ConcurrentHashMap<>();
  private static final SchemaChangeListener LISTENER = TableSchemas::record;

  private static volatile @Nullable PinotConfigProvider tables;
  private static volatile Function<String, ColumnHistory> stored = name -> ColumnHistory.UNKNOWN;

  private TableSchemas() {}

  public static void readHistoryThrough(BaseBrokerStarter broker) {
    stored =
        name -> StoredHistory.read(broker.getSpectatorHelixManager().getHelixPropertyStore(), name);
  }

  /** Follows the broker's table cache from now on. */
  public static void watch(PinotConfigProvider tableCache) {
    tables = tableCache;
    tableCache.registerSchemaChangeListener(LISTENER);
  }

  /** Takes every schema of the cluster, and forgets the tables that are not among them. */
  public static void record(List<Schema> allSchemas) {
    record(allSchemas, stored);
  }

  /** The same, given where to read what is recorded of a new or changed schema's past. */
  public static void record(List<Schema> allSchemas, Function<String, ColumnHistory> recorded) {
    Set<String> names = new HashSet<>();
    for (Schema schema : allSchemas) {
      names.add(schema.getSchemaName());
      HISTORIES.compute(
          schema.getSchemaName(),
          (name, known) ->
              known == null
                  ? SchemaHistory.startingWith(schema, recorded.apply(name))
                  : known.followedBy(schema, () -> recorded.apply(name)));
    }
    HISTORIES.keySet().retainAll(names);
  }

  /** Takes a table's name with or without its type. */
  public static @Nullable SchemaHistory of(String tableName) {
    return HISTORIES.get(TableNameBuilder.extractRawTableName(tableName));
  }

  /** Tells the servers which schema the query was compiled for, so that a stale one catches up. */
  public static void stamp(PinotQuery query, @Nullable Schema schema) {
    PinotConfigProvider cache = tables;
    if (cache == null || schema == null) {
      return;
    }
    SchemaHistory history = HISTORIES.get(schema.getSchemaName());
    // Servers know a logical table by the schemas of its physical tables.
    if (history != null && cache.getLogicalTableConfig(schema.getSchemaName()) == null) {
      query.putToQueryOptions(SchemaFingerprint.QUERY_OPTION, history.fingerprintOf(schema));
    }
  }

  /** Whether the table's segments record which of the column's values are missing. */
  public static boolean keepsNulls(Schema schema, FieldSpec column) {
    if (schema.isEnableColumnBasedNullHandling()) {
      return column.isNullable();
    }
    return configsOf(schema.getSchemaName())
        .anyMatch(config -> config.getIndexingConfig().isNullHandlingEnabled());
  }

  /** The names of all tables, without their types. */
  public static Set<String> names() {
    return Collections.unmodifiableSet(HISTORIES.keySet());
  }

  public static Stream<String> partitionColumnsOf(String table) {
    return configsOf(table)
        .map(config -> config.getIndexingConfig().getSegmentPartitionConfig())
        .filter(Objects::nonNull)
        .flatMap(partitions -> partitions.getColumnPartitionMap().keySet().stream());
  }

  private static Stream<TableConfig> configsOf(String table) {
    PinotConfigProvider cache = tables;
    return cache == null
        ? Stream.empty()
        : Arrays.stream(TableType.values())
            .map(
                type ->
                    cache.getTableConfig(TableNameBuilder.forType(type).tableNameWithType(table)))
            .filter(Objects::nonNull);
  }
}
