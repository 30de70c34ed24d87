package io.pinotext.broker.healing;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.helix.zookeeper.datamodel.ZNRecord;
import org.testng.annotations.BeforeMethod;
import org.testng.annotations.Test;

public class ReloadLedgerTest {
  private static final String TABLE = "t_OFFLINE";
  private static final List<String> SEGMENTS = List.of("a", "b", "c");

  private final Map<String, ZNRecord> nodes = new HashMap<>();

  @BeforeMethod
  public void clear() {
    nodes.clear();
  }

  /** Another broker on the same store, at the given minute. */
  private ReloadLedger brokerAt(double minute) {
    return new ReloadLedger(
        (path, change) -> {
          ZNRecord stored = nodes.get(path);
          // As after a lost compare-and-set, the first run's result is thrown away.
          change.update(stored == null ? null : new ZNRecord(stored));
          ZNRecord updated = change.update(stored == null ? null : new ZNRecord(stored));
          if (updated != null) {
            nodes.put(path, updated);
          }
          return true;
        },
        2,
        Duration.ofMinutes(1),
        Clock.fixed(Instant.ofEpochSecond(1_700_000_000 + (long) (minute * 60)), ZoneOffset.UTC));
  }

  @Test
  public void givesEachSegmentToOneBrokerAtTheRateSet() {
    assertThat(brokerAt(0).claim(TABLE, 1, SEGMENTS)).containsExactly("a", "b");
    assertThat(brokerAt(0.9).claim(TABLE, 1, SEGMENTS)).isEmpty();
    assertThat(brokerAt(0.9).claim("other_OFFLINE", 1, SEGMENTS)).hasSize(2);
    assertThat(brokerAt(1).claim(TABLE, 1, SEGMENTS)).containsExactly("c");
    assertThat(brokerAt(9).claim(TABLE, 1, SEGMENTS)).isEmpty();
  }

  @Test
  public void startsAfreshUnderANewerSchemaOnly() {
    brokerAt(0).claim(TABLE, 5, SEGMENTS);
    assertThat(brokerAt(1).claim(TABLE, 4, SEGMENTS)).isEmpty();
    assertThat(brokerAt(2).claim(TABLE, 6, SEGMENTS)).containsExactly("a", "b");
  }

  @Test
  public void offersAReleasedSegmentAgainAfterTheInterval() {
    brokerAt(0).claim(TABLE, 1, SEGMENTS);
    brokerAt(0).release(TABLE, 1, List.of("b"));
    assertThat(brokerAt(0.5).claim(TABLE, 1, SEGMENTS)).isEmpty();
    assertThat(brokerAt(1).claim(TABLE, 1, SEGMENTS)).containsExactly("b", "c");
  }

  @Test
  public void leavesANodeOfALaterFormatAlone() {
    brokerAt(0).claim(TABLE, 1, SEGMENTS);
    nodes.values().forEach(node -> node.setSimpleField("format", "2"));
    assertThat(brokerAt(5).claim(TABLE, 2, SEGMENTS)).isEmpty();
  }
}
