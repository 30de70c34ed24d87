package io.pinotext.segment.override;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.config.table.ingestion.AggregationConfig;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.utils.IngestionConfigUtils;

/**
 * Refuses encodings that turn roll-up on or off, and so change the committed rows. Pinot rolls up
 * only while every metric is raw, every other column has a dictionary, and none is multi-value;
 * otherwise it logs a warning and keeps every row.
 */
final class RollUpRule {
  private RollUpRule() {}

  static void check(
      TableConfig tableConfig,
      Map<String, ColumnShape> persisted,
      Map<String, ColumnShape> overridden) {
    if (!asksForRollUp(tableConfig)) {
      return;
    }
    Map<String, ColumnShape> consuming = new HashMap<>(persisted);
    consuming.putAll(overridden);
    boolean before = persisted.values().stream().allMatch(RollUpRule::allowsRollUp);
    if (before == consuming.values().stream().allMatch(RollUpRule::allowsRollUp)) {
      return;
    }
    for (ColumnShape base : persisted.values()) {
      if (allowsRollUp(base) != allowsRollUp(overridden.getOrDefault(base.name(), base))) {
        throw base.refusal(
            "its encoding while consuming would turn roll-up (metrics aggregation) "
                + (before ? "off" : "on")
                + ", which changes the committed rows",
            "leave this column's dictionary as it is; an inverted index brings one too");
      }
    }
  }

  private static boolean asksForRollUp(TableConfig tableConfig) {
    List<AggregationConfig> aggregations = IngestionConfigUtils.getAggregationConfigs(tableConfig);
    return tableConfig.getIndexingConfig().isAggregateMetrics()
        || (aggregations != null && !aggregations.isEmpty());
  }

  private static boolean allowsRollUp(ColumnShape shape) {
    FieldSpec.FieldType role = shape.field().getFieldType();
    if (role == FieldSpec.FieldType.COMPLEX) {
      return true;
    }
    return shape.field().isSingleValueField()
        && shape.declaresDictionary() != (role == FieldSpec.FieldType.METRIC);
  }
}
