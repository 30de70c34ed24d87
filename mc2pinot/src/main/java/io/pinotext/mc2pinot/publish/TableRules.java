package io.pinotext.mc2pinot.publish;

import io.pinotext.mc2pinot.build.BuiltSegment;
import io.pinotext.mc2pinot.failure.BackfillException;
import io.pinotext.mc2pinot.report.Figures;
import io.pinotext.mc2pinot.settings.Setting;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.apache.pinot.common.utils.LLCSegmentName;
import org.apache.pinot.spi.config.table.ColumnPartitionConfig;
import org.apache.pinot.spi.config.table.SegmentPartitionConfig;
import org.apache.pinot.spi.config.table.SegmentsValidationAndRetentionConfig;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.config.table.TableType;
import org.apache.pinot.spi.utils.IngestionConfigUtils;

/** What the config on the controller means for a load into its table. */
public record TableRules(TableConfig config) {
  /** Whether hiding a segment from brokers keeps it from having any effect. */
  public boolean isAtomic() {
    return !hasPrimaryKeys() && !config.isDimTable();
  }

  public boolean isUpsert() {
    return config.isUpsertEnabled();
  }

  public boolean mergesSegments() {
    return config.getTaskConfig() != null
        && config.getTaskConfig().isTaskTypeEnabled("MergeRollupTask");
  }

  private boolean hasPrimaryKeys() {
    return config.isUpsertEnabled() || config.isDedupEnabled();
  }

  public void checkAtomic() {
    if (!isAtomic()) {
      String kind = isUpsert() ? "an upsert" : config.isDimTable() ? "a dimension" : "a dedup";
      throw BackfillException.settings(
          config.getTableName()
              + " is "
              + kind
              + " table, where each segment takes effect as it loads, so queries would see a mix of"
              + " old and new rows.",
          "Accept that with " + Setting.ALLOW_NON_ATOMIC + ".");
    }
  }

  /**
   * All rows of a primary key must meet on one server, whether they are backfilled or streamed.
   *
   * @param building the config that the segments are built with
   */
  public void checkPartitions(TableConfig building, List<String> primaryKey, Set<String> segments) {
    if (!hasPrimaryKeys()) {
      return;
    }
    SegmentPartitionConfig partitioning = building.getIndexingConfig().getSegmentPartitionConfig();
    Map<String, ColumnPartitionConfig> columns =
        partitioning == null ? Map.of() : partitioning.getColumnPartitionMap();
    String remedy =
        "Give the table config a segmentPartitionConfig with the stream's key column, partition"
            + " function and number of partitions.";
    if (columns.size() != 1 || !primaryKey.containsAll(columns.keySet())) {
      throw BackfillException.settings(
          config.getTableName()
              + " is not partitioned by one column of its primary key, so a key's rows could end up"
              + " on different servers.",
          remedy);
    }
    int configured = columns.values().iterator().next().getNumPartitions();
    int streamed =
        segments.stream()
            .map(LLCSegmentName::of)
            .filter(Objects::nonNull)
            .mapToInt(LLCSegmentName::getPartitionGroupId)
            .map(id -> IngestionConfigUtils.getStreamPartitionIdFromPinotPartitionId(id) + 1)
            .max()
            .orElse(configured);
    if (streamed != configured) {
      throw BackfillException.settings(
          "%s is set to %d partitions, but its stream has %d."
              .formatted(config.getTableName(), configured, streamed),
          remedy);
    }
  }

  /** Pinot purges a segment once its latest row is older than the retention. */
  public void checkRetention(List<BuiltSegment> segments, Instant now) {
    Optional<Instant> oldestKept = retention().map(now::minus);
    List<BuiltSegment> expired =
        segments.stream()
            .filter(segment -> oldestKept.filter(end(segment)::isBefore).isPresent())
            .toList();
    if (!expired.isEmpty()) {
      SegmentsValidationAndRetentionConfig retention = config.getValidationConfig();
      throw BackfillException.data(
          "The retention of %s, %s %s, would at once purge %s of %d, such as one that ends at %s."
              .formatted(
                  config.getTableName(),
                  retention.getRetentionTimeValue(),
                  retention.getRetentionTimeUnit(),
                  Figures.count(expired.size(), "segment"),
                  segments.size(),
                  end(expired.get(0))),
          "Raise retentionTimeValue and run with --resume, or pass " + Setting.ALLOW_EXPIRED + ".");
    }
  }

  private static Instant end(BuiltSegment segment) {
    return Instant.ofEpochMilli(TimeRange.of(segment).endMillis());
  }

  private Optional<Duration> retention() {
    SegmentsValidationAndRetentionConfig retention = config.getValidationConfig();
    boolean appends =
        config.getTableType() == TableType.REALTIME
            || "APPEND".equalsIgnoreCase(IngestionConfigUtils.getBatchSegmentIngestionType(config));
    if (!appends || retention.getRetentionTimeUnit() == null) {
      return Optional.empty();
    }
    try {
      TimeUnit unit = TimeUnit.valueOf(retention.getRetentionTimeUnit().toUpperCase(Locale.ROOT));
      return Optional.of(
          Duration.ofMillis(unit.toMillis(Long.parseLong(retention.getRetentionTimeValue()))));
    } catch (IllegalArgumentException e) {
      // The controller, too, keeps everything when it cannot read the retention.
      return Optional.empty();
    }
  }
}
