package io.pinotext.mc2pinot.publish;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pinotext.mc2pinot.build.BuiltSegment;
import io.pinotext.mc2pinot.input.InputTally;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.pinot.spi.config.table.ColumnPartitionConfig;
import org.apache.pinot.spi.config.table.DedupConfig;
import org.apache.pinot.spi.config.table.SegmentPartitionConfig;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.config.table.TableType;
import org.apache.pinot.spi.config.table.UpsertConfig;
import org.apache.pinot.spi.utils.builder.TableConfigBuilder;
import org.testng.annotations.Test;

public class TableRulesTest {
  private static final Instant NOW = Instant.parse("2027-01-31T00:00:00Z");

  private static TableConfigBuilder table(TableType type) {
    return new TableConfigBuilder(type).setTableName("t");
  }

  private static TableConfigBuilder upsert() {
    return table(TableType.REALTIME).setUpsertConfig(new UpsertConfig(UpsertConfig.Mode.FULL));
  }

  private static BuiltSegment endingDaysAgo(int days) {
    long end = NOW.minus(Duration.ofDays(days)).toEpochMilli();
    return new BuiltSegment("s", 0, null, 1, 0L, end, 0, 0, "", InputTally.NONE);
  }

  @Test
  public void lineageIsNotEnoughWhereServersActOnHiddenSegments() {
    assertThat(new TableRules(table(TableType.REALTIME).build()).isAtomic()).isTrue();
    for (TableConfigBuilder table :
        List.of(
            upsert(),
            table(TableType.REALTIME).setDedupConfig(new DedupConfig()),
            table(TableType.OFFLINE).setIsDimTable(true))) {
      assertThatThrownBy(new TableRules(table.build())::checkAtomic).hasMessageContaining("mix");
    }
  }

  @Test
  public void oneExpiredSegmentIsRefusedUnlessTheTableIsRefreshed() {
    TableConfigBuilder table =
        table(TableType.OFFLINE).setRetentionTimeUnit("days").setRetentionTimeValue("7");
    List<BuiltSegment> segments = List.of(endingDaysAgo(7), endingDaysAgo(8));
    TableRules appended = new TableRules(table.build());
    assertThatCode(() -> appended.checkRetention(segments.subList(0, 1), NOW))
        .doesNotThrowAnyException();
    assertThatThrownBy(() -> appended.checkRetention(segments, NOW))
        .hasMessageContaining("1 segment of 2")
        .hasMessageContaining("2027-01-23");
    TableRules refreshed = new TableRules(table.setSegmentPushType("REFRESH").build());
    assertThatCode(() -> refreshed.checkRetention(segments, NOW)).doesNotThrowAnyException();
  }

  @Test
  public void anUpsertTableMustBePartitionedByItsKeyAsItsStreamIs() {
    TableRules rules = new TableRules(upsert().build());
    TableConfig byId =
        upsert()
            .setSegmentPartitionConfig(
                new SegmentPartitionConfig(Map.of("id", new ColumnPartitionConfig("Murmur", 2))))
            .build();
    Set<String> twoPartitions = Set.of("t__0__0__20270101T0000Z", "t__1__4__20270101T0000Z");
    assertThatCode(() -> rules.checkPartitions(byId, List.of("id", "shop"), twoPartitions))
        .doesNotThrowAnyException();
    assertThatThrownBy(() -> rules.checkPartitions(upsert().build(), List.of("id"), twoPartitions))
        .hasMessageContaining("not partitioned");
    assertThatThrownBy(() -> rules.checkPartitions(byId, List.of("shop"), twoPartitions))
        .hasMessageContaining("not partitioned");
    assertThatThrownBy(
            () -> rules.checkPartitions(byId, List.of("id"), Set.of("t__2__0__20270101T0000Z")))
        .hasMessageContaining("its stream has 3");
  }
}
