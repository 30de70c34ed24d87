package io.pinotext.agent.resolution;

import static org.apache.pinot.spi.data.FieldSpec.DataType.INT;
import static org.apache.pinot.spi.data.FieldSpec.DataType.LONG;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinotext.broker.report.MultiStageQuery;
import io.pinotext.spi.widening.ResolutionReport;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import org.apache.pinot.common.datatable.StatMap;
import org.apache.pinot.common.metrics.BrokerMetrics;
import org.apache.pinot.common.response.broker.BrokerResponseNativeV2;
import org.apache.pinot.sql.parsers.CalciteSqlParser;
import org.apache.pinot.sql.parsers.SqlNodeAndOptions;
import org.testng.annotations.Test;

/**
 * The way of a report through a multi-stage query, with Pinot's own statistics and response. The
 * engine between them is not on Maven's class path, so this test merges them as its stages do.
 */
public class StageReportsIT extends OneColumnTable {
  private enum LeafStatistic implements StatMap.Key {
    TABLE;

    @Override
    public StatMap.Type getType() {
      return StatMap.Type.STRING;
    }
  }

  @Test
  public void responseNamesWhatAnyServerResolvedAndShowsPlainStatistics() throws Exception {
    create(config(), single(INT));
    addSegment(1);
    changeTo(single(LONG));
    SqlNodeAndOptions query = CalciteSqlParser.compileToSqlNodeAndOptions("SELECT c FROM t");
    MultiStageQuery.begin(query);
    String options = "SET %s = true; ".formatted(String.join("", query.getOptions().keySet()));
    ResolutionReport other = new ResolutionReport();
    other.resolvedColumns().add("day");
    other.underivedColumns().add("day");

    StatMap<LeafStatistic> stage =
        merged(
            leafReport(options + "SELECT c FROM t"),
            other.appendTo(null),
            leafReport(options + "SELECT id FROM t"));
    assertThat(stage).hasToString("{\"table\":\"t\"}");
    BrokerResponseNativeV2 response = new BrokerResponseNativeV2();
    String untouched = response.toJsonString();
    MultiStageQuery.end(response, BrokerMetrics.get());

    String named = "{\"columnsAwaitingReload\":\"t.day\",\"resolvedColumns\":\"t.c,t.day\"}";
    assertThat(response.toJsonString())
        .isEqualTo(untouched.replace("\"traceInfo\":{}", "\"traceInfo\":" + named))
        .contains(named);
    assertThat(leafReport("SELECT c FROM t")).as("for a broker without the agent").isNull();
  }

  @Test
  public void reportsOfManyServersStillFitInAStatistic() throws Exception {
    String[] reports = new String[50];
    for (int server = 0; server < reports.length; server++) {
      ResolutionReport report = new ResolutionReport();
      report.resolvedColumns().add("c" + server);
      for (int segment = 0; segment < ResolutionReport.SEGMENT_LIMIT; segment++) {
        report.addReloadable(TestTable.NAME, "区".repeat(60) + server + "_" + segment);
      }
      reports[server] = report.appendTo(null);
    }
    ResolutionReport all = new ResolutionReport();
    assertThat(all.takeFrom(merged(reports).getString(LeafStatistic.TABLE))).isEqualTo("t");
    assertThat(all.resolvedColumns()).hasSize(reports.length);
    assertThat(all.reloadableSegments().get(TestTable.NAME)).isNotEmpty();
  }

  private String leafReport(String sql) throws Exception {
    return cluster.stream(table, sql, block -> {}).getResponseMetadata().get("table");
  }

  /** Each server's statistics cross the wire with those of the ones before. */
  private static StatMap<LeafStatistic> merged(String... reports) throws IOException {
    StatMap<LeafStatistic> stage = new StatMap<>(LeafStatistic.class);
    for (String report : reports) {
      StatMap<LeafStatistic> leaf =
          new StatMap<>(LeafStatistic.class).merge(LeafStatistic.TABLE, "t");
      ByteArrayOutputStream wire = new ByteArrayOutputStream();
      stage
          .merge(report == null ? leaf : leaf.merge(LeafStatistic.TABLE, report))
          .serialize(new DataOutputStream(wire));
      stage =
          StatMap.deserialize(
              new DataInputStream(new ByteArrayInputStream(wire.toByteArray())),
              LeafStatistic.class);
    }
    return stage;
  }
}
