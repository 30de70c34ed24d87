package io.pinotext.mc2pinot.stage;

import static org.assertj.core.api.Assertions.assertThat;

import io.pinotext.mc2pinot.controller.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.pinot.common.utils.LLCSegmentName;
import org.apache.pinot.common.utils.UploadedRealtimeSegmentName;
import org.apache.pinot.spi.config.table.TableType;
import org.testng.annotations.Test;

public class SegmentNamesTest {
  private final RunId run = RunId.create("table");

  @Test
  public void aKeyOwnsTheNamesThatOptimusGaveItButNotThoseOfALongerKey() {
    SegmentNames names = new SegmentNames(new TableName("t", TableType.OFFLINE), "a");
    assertThat(
            names.select(
                List.of(
                    "t_OFFLINE_a_0",
                    "t_OFFLINE_a_12",
                    "t_OFFLINE_a_1_0",
                    "t_OFFLINE_ab_0",
                    "t_OFFLINE_a_1_0_" + run,
                    "merged_t_OFFLINE_a_0",
                    names.lock(),
                    names.lock(run))))
        .containsExactly("t_OFFLINE_a_0", "t_OFFLINE_a_12");
  }

  @Test
  public void amongKeysThatLookAlikeEachNameHasOneOwner() {
    Random random = new Random(5);
    List<String> pieces = List.of("a", "1", "0", "a.", "ab", "lock", run.text());
    for (TableType type : TableType.values()) {
      TableName table = new TableName("db.t", type);
      Map<String, List<String>> byKey = new TreeMap<>();
      for (int i = 0; i < 200; i++) {
        String key =
            random
                .ints(1 + random.nextInt(3), 0, pieces.size())
                .mapToObj(pieces::get)
                .collect(Collectors.joining("_"));
        SegmentNames names = new SegmentNames(table, key);
        byKey.put(
            key,
            List.of(
                names.of(run).name(0, null),
                names.of(run).name(1, 1),
                names.plain().name(0, null),
                names.plain().name(1, 1)));
      }
      List<String> all = new ArrayList<>();
      byKey.values().forEach(all::addAll);
      byKey.forEach(
          (key, own) ->
              assertThat(new SegmentNames(table, key).select(all))
                  .containsExactlyInAnyOrderElementsOf(own));
    }
  }

  @Test
  public void pinotReadsThePartitionFromARealtimeName() {
    String name =
        new SegmentNames(new TableName("t_", TableType.REALTIME), "a_1").of(run).name(9, 3);
    assertThat(new UploadedRealtimeSegmentName(name).getPartitionId()).isEqualTo(3);
    assertThat(UploadedRealtimeSegmentName.isUploadedRealtimeSegmentName(name)).isTrue();
    assertThat(LLCSegmentName.isLLCSegment(name)).isFalse();
  }

  @Test
  public void runsOnAnotherClustersTableAreNotSiblings() {
    assertThat(run.isSibling(run.another().text())).isTrue();
    assertThat(run.isSibling(RunId.create("other").text())).isFalse();
    assertThat(run.isSibling("backup")).isFalse();
  }
}
