package io.pinotext.agent.resolution;

import static org.apache.pinot.spi.data.FieldSpec.DataType.INT;
import static org.apache.pinot.spi.data.FieldSpec.DataType.LONG;
import static org.apache.pinot.spi.data.FieldSpec.DataType.STRING;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinotext.agent.resolution.TestCluster.Answer;
import io.pinotext.spi.widening.SchemaFingerprint;
import java.lang.reflect.Field;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.pinot.core.operator.blocks.InstanceResponseBlock;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.metrics.PinotMetricUtils;
import org.testng.annotations.Test;

/** Which schema a server answers under, and the ways into it besides a broker's plain query. */
public class ServerQueryIT extends OneColumnTable {
  private static String under(FieldSpec column) {
    return "SET %s = '%s'; "
        .formatted(SchemaFingerprint.QUERY_OPTION, SchemaFingerprint.of(schema(column)));
  }

  @Test
  public void serverBehindItsBrokerRefreshesOnce() throws Exception {
    create(config(), single(INT));
    addSegment(1);
    assertThat(values(under(single(INT)) + "SELECT c FROM t")).containsExactly(1);
    publish(single(LONG));
    assertThat(values(under(single(LONG)) + "SELECT c FROM t")).containsExactly(1L);
    assertThat(values(under(single(LONG)) + "SELECT c FROM t")).containsExactly(1L);
    assertThat(table.fetches).hasValue(1);
  }

  @Test
  public void serverAheadOfItsBrokerFollowsItUntilASegmentIsWider() throws Exception {
    create(config(), single(INT));
    addSegment(1);
    String sql = under(single(INT)) + "SELECT c FROM t ORDER BY id";
    assertThat(values(sql)).containsExactly(1);
    changeTo(single(LONG));
    assertThat(values(sql)).containsExactly(1);
    addSegment(1L << 40);
    assertThat(values(sql)).containsExactly(1L, 1L << 40);
  }

  @Test
  public void oldSegmentThatJoinsAnUnchangedTableIsResolvedAndReported() throws Exception {
    create(config(), single(LONG));
    addSegment(1L << 40);
    String sql = under(single(LONG)) + "SELECT c FROM t ORDER BY id";
    assertThat(query(sql).report().resolvedColumns()).isEmpty();
    publish(single(INT));
    addSegment(2);
    publish(single(LONG));
    assertThat(values(sql)).containsExactly(1L << 40, 2L);
    assertThat(query(sql).report().resolvedColumns()).containsExactly("c");
  }

  @Test
  public void unknownColumnRefreshesTheSchema() throws Exception {
    create(config());
    addSegment(0);
    publish(single(STRING));
    assertThat(values("SELECT c FROM t")).containsExactly("null");
  }

  @Test
  public void widerSegmentRefreshesTheSchema() throws Exception {
    create(config(), single(INT));
    addSegment(1);
    publish(single(LONG));
    addSegment(1L << 40);
    assertThat(values("SELECT c FROM t WHERE c < 3000000000")).containsExactly(1L);
  }

  @Test
  public void compatibleChangeCostsNoRefresh() throws Exception {
    create(config(), single(INT));
    addSegment(1);
    changeTo(single(LONG));
    assertThat(values("SELECT c, $docId FROM t")).containsExactly(1L);
    assertThat(table.fetches).hasValue(0);
  }

  @Test
  public void unexpandedStarGivesTheTablesColumns() throws Exception {
    create(config());
    addSegment(0);
    publish(single(STRING));
    addSegment("new");
    Answer answer = query("SELECT * FROM t ORDER BY id");
    assertThat(answer.rows()).containsExactly(List.of("null", 0), List.of("new", 1));
    assertThat(answer.report().resolvedColumns()).containsExactly("c");
  }

  @Test
  public void partitionedSubquerySeesTheTablesTypes() throws Exception {
    create(config(), single(INT));
    addSegment(1, 2);
    changeTo(single(LONG));
    addSegment(2L, 1L << 40);
    assertThat(
            values(
                "SELECT id FROM t WHERE IN_PARTITIONED_SUBQUERY(c,"
                    + " 'SELECT ID_SET(c) FROM t WHERE id IN (1, 3)') = 1 ORDER BY id"))
        .containsExactly(1, 2, 3);
  }

  @Test
  public void nullsAreOrderedInAColumnWithoutBounds() throws Exception {
    create(config().setNullHandlingEnabled(true), single(INT));
    addSegment(9, 10);
    addSegment(null, null);
    changeTo(single(STRING));
    assertThat(values("SET enableNullHandling = true; SELECT c FROM t ORDER BY c LIMIT 2"))
        .containsExactly("10", "9");
  }

  @Test
  public void streamedBlocksAreInTheTablesTypes() throws Exception {
    create(config(), single(INT));
    addSegment(1);
    changeTo(list(STRING));
    addSegment(List.of("a", "b"));
    List<Object> cells = new ArrayList<>();
    InstanceResponseBlock last =
        cluster.stream(
            table,
            "SELECT c FROM t",
            block -> block.getRows().forEach(row -> cells.add(List.of((String[]) row[0]))));
    assertThat(cells).containsExactly(List.of("1"), List.of("a", "b"));
    assertThat(last.getExceptions()).isEmpty();
    assertThat(last.getResponseMetadata().get("traceInfo")).contains("resolved");
  }

  @Test
  public void traceIsLeftAloneForABrokerWithoutTheAgent() throws Exception {
    create(config(), single(INT));
    addSegment(1);
    changeTo(single(LONG));
    String traced = "SET trace = true; SELECT c FROM t";
    assertThat(query(traced).report().isEmpty()).isTrue();
    assertThat(query(under(single(LONG)) + traced).report().resolvedColumns()).containsExactly("c");
  }

  @Test
  public void metersCountResolvedAndRefusedQueries() throws Exception {
    create(config(), single(LONG));
    addSegment(1L, 1L << 40);
    changeTo(single(INT));
    List<String> marked = new CopyOnWriteArrayList<>();
    // No metrics plugin is on the class path, so the names are caught where Pinot makes them.
    Field factory = FieldUtils.getField(PinotMetricUtils.class, "_pinotMetricsFactory", true);
    Object original = factory.get(null);
    factory.set(
        null,
        Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {factory.getType()},
            (proxy, method, arguments) -> {
              if (method.getName().equals("makePinotMetricName")) {
                marked.add((String) arguments[1]);
              }
              return method.invoke(original, arguments);
            }));
    try {
      query("SELECT id FROM t");
      query("SELECT c FROM t WHERE id = 0");
      query("SELECT c FROM t");
    } finally {
      factory.set(null, original);
    }
    assertThat(marked)
        .filteredOn(name -> name.startsWith("pinot.server.") && name.contains(".schema"))
        .containsExactly(
            "pinot.server.t_OFFLINE.schemaResolvedQueries",
            "pinot.server.t_OFFLINE.schemaRefusedQueries");
  }
}
