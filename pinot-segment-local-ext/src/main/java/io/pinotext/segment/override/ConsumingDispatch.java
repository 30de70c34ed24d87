package io.pinotext.segment.override;

import io.pinotext.segment.metrics.TableMeter;
import io.pinotext.spi.override.ConsumingIndex;
import java.util.Map;
import org.apache.pinot.common.metrics.ServerMetrics;
import org.apache.pinot.segment.local.realtime.impl.RealtimeSegmentConfig;
import org.apache.pinot.segment.local.segment.index.loader.IndexLoadingConfig;
import org.apache.pinot.segment.spi.index.FieldIndexConfigs;
import org.apache.pinot.segment.spi.index.IndexType;
import org.apache.pinot.spi.config.table.IndexConfig;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.Schema;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Applies a table's overrides to a new consuming segment. Both of Pinot's consumers, the server's
 * and the stateless one that re-ingests a segment, start from the builder that this is given.
 */
public final class ConsumingDispatch {
  private static final Logger LOGGER = LoggerFactory.getLogger(ConsumingDispatch.class);

  private ConsumingDispatch() {}

  /** Never throws: a table with a refused override consumes wholly in its persisted shape. */
  public static void apply(RealtimeSegmentConfig.Builder builder, IndexLoadingConfig loading) {
    TableConfig tableConfig = loading.getTableConfig();
    Schema schema = loading.getSchema();
    if (tableConfig == null || schema == null) {
      return;
    }
    String table = tableConfig.getTableName();
    Map<String, FieldIndexConfigs> overridden;
    try {
      overridden = ConsumingShapes.resolve(tableConfig, schema);
    } catch (RuntimeException e) {
      LOGGER.error(
          "Ignoring every consumingOverride of table {}, which consumes in its persisted shape",
          table,
          e);
      TableMeter.OVERRIDE_FALLBACK.count(ServerMetrics.get(), table);
      return;
    }
    overridden.forEach(
        (column, configs) -> {
          for (ConsumingIndex index : ConsumingIndex.values()) {
            set(builder, column, ColumnShape.typeOf(index), configs);
          }
        });
    if (!overridden.isEmpty()) {
      LOGGER.info(
          "Applied consumingOverride to columns {} of table {}", overridden.keySet(), table);
    }
  }

  private static <C extends IndexConfig> void set(
      RealtimeSegmentConfig.Builder builder,
      String column,
      IndexType<C, ?, ?> type,
      FieldIndexConfigs configs) {
    builder.setIndex(column, type, configs.getConfig(type));
  }
}
