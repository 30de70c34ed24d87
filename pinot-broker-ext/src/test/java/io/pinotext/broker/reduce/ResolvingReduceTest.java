package io.pinotext.broker.reduce;

import static org.assertj.core.api.Assertions.assertThat;

import io.pinotext.broker.schema.TableSchemas;
import io.pinotext.segment.history.ColumnHistory;
import io.pinotext.spi.widening.ResolutionReport;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.pinot.common.datatable.DataTable;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.data.Schema;
import org.testng.annotations.BeforeClass;
import org.testng.annotations.BeforeMethod;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

public class ResolvingReduceTest {
  private static final String NULLS = "SET enableNullHandling = true; ";

  private ChangedTable table;

  @BeforeClass
  public void buildSegments() throws Exception {
    table = new ChangedTable(7, true);
  }

  @BeforeMethod
  public void startBrokerAfterTheChange() {
    TableSchemas.record(List.of());
    TableSchemas.record(
        List.of(ChangedTable.AFTER),
        name -> ColumnHistory.UNCHANGED.after(ChangedTable.BEFORE, ChangedTable.AFTER));
  }

  private List<String> twin(String sql) throws IOException {
    Answer twin = Answer.stock(sql, table.twin(sql));
    assertThat(twin.errors()).isEmpty();
    return twin.table();
  }

  @DataProvider
  public Object[] mergeable() {
    List<String> queries = new ArrayList<>();
    for (String column : ChangedTable.COLUMNS) {
      queries.add("SELECT id, " + column + " FROM t ORDER BY id LIMIT 7");
      queries.add(NULLS + "SELECT id, " + column + " FROM t ORDER BY id LIMIT 100");
    }
    for (String column : List.of("int_long", "long_double", "int_decimal", "int_string")) {
      queries.add(String.format("SELECT id FROM t ORDER BY %s DESC, id LIMIT 100", column));
      queries.add(
          String.format(NULLS + "SELECT DISTINCT %1$s FROM t ORDER BY %1$s LIMIT 100", column));
      queries.add(
          String.format(
              "SELECT %1$s, SUM(amount) FROM t GROUP BY %1$s ORDER BY %1$s LIMIT 100", column));
    }
    queries.addAll(
        List.of(
            "SELECT int_long AS renamed, id FROM t ORDER BY int_long, id LIMIT 3",
            "SELECT id, float_double FROM t WHERE float_double >= 0.3 ORDER BY id LIMIT 100",
            "SELECT id, int_long FROM t WHERE name = 'name1' AND amount > 9 ORDER BY id LIMIT 100",
            "SELECT ints_longs, COUNT(*) FROM t GROUP BY ints_longs ORDER BY ints_longs LIMIT 100",
            "SELECT DISTINCTCOUNT(int_long), DISTINCTCOUNT(float_double), COUNT(*) FROM t",
            "SELECT DISTINCTCOUNT(int_string), DISTINCTCOUNTMV(ints_longs) FROM t",
            "SELECT MODE(int_long), MODE(long_double), MODE(float_double), DISTINCTSUM(amount) FROM t",
            "SELECT name, DISTINCTCOUNT(int_double), MODE(amount) FROM t GROUP BY name ORDER BY name",
            "SELECT * FROM t ORDER BY id LIMIT 100",
            NULLS + "SELECT * FROM t ORDER BY id + 1 DESC LIMIT 100"));
    return queries.toArray();
  }

  @Test(dataProvider = "mergeable")
  public void mergesWhatStockPinotDrops(String sql) throws IOException {
    List<byte[]> responses = table.mixed(sql);
    Answer stock = Answer.stock(sql, responses);
    assertThat(stock.failed() || !stock.table().equals(twin(sql))).isTrue();

    Answer merged = Answer.resolved(sql, responses);
    assertThat(merged.errors()).isEmpty();
    assertThat(merged.table()).isEqualTo(twin(sql));
    assertThat(merged.response.isPartialResult()).isFalse();
    assertThat(merged.response.getTraceInfo()).containsKey("resolvedColumns");
  }

  @DataProvider
  public Object[][] unmergeable() {
    return new Object[][] {
      {
        "SELECT int_string FROM t ORDER BY int_string LIMIT 3",
        "old order of column int_string (INT to STRING)"
      },
      {"SELECT int_decimal FROM t ORDER BY int_decimal LIMIT 3", "old order of column int_decimal"},
      {"SELECT DISTINCT long_double FROM t ORDER BY long_double DESC LIMIT 3", "became equal"},
      {"SELECT int_string FROM t WHERE int_string > '3'", "may pick other rows"},
      {
        "SELECT int_long FROM t WHERE int_string IN ('03', '4', '5', '6', '7')", "column int_string"
      },
      {"SELECT float_double FROM t WHERE float_double < 0.30000001", "may pick other rows"},
      {
        "SELECT int_long, DISTINCTCOUNTHLL(int_double) FROM t GROUP BY int_long",
        "column int_double"
      },
      {"SELECT float_double, SUM(float_double) FROM t GROUP BY float_double", "sum(float_double)"},
      {"SELECT int_long, int_long + 1 FROM t", "may come out differently"},
      {
        NULLS + "SELECT int_longs, COUNT(*) FROM t GROUP BY int_longs LIMIT 100",
        "nulls are grouped"
      },
    };
  }

  @Test(dataProvider = "unmergeable")
  public void namesTheCauseAndGivesNoRowsWhereAMergeCouldBeWrong(String sql, String cause)
      throws IOException {
    Answer answer = Answer.resolved(sql, table.mixed(sql));
    assertThat(answer.errors()).contains("table t", cause, "rebuild the old segments");
    assertThat(answer.table()).isEmpty();
  }

  @Test
  public void refusesWhereAStockServerLosesTheNullsOfAnAddedColumn() throws IOException {
    String sql = NULLS + "SELECT int_long, added FROM t LIMIT 100";
    assertThat(Answer.resolved(sql, table.mixed(sql)).errors()).contains("column added");
  }

  @Test
  public void withNoHistoryOnlyServersWithTheAgentAreTrustedWithAColumnThatIsNotShown()
      throws IOException {
    ChangedTable.forgetChange();
    String sql = "SELECT int_long, MAX(float_double) FROM t GROUP BY int_long";
    assertThat(Answer.resolved(sql, table.mixed(sql)).errors()).contains("column float_double");

    List<byte[]> fromAgents = new ArrayList<>();
    for (byte[] bytes : table.mixed(sql)) {
      fromAgents.add(withAgent(bytes));
    }
    assertThat(Answer.resolved(sql, fromAgents).errors()).isEmpty();
  }

  @Test
  public void convertsOldResponsesThatAgreeAndLeavesThemAloneWhereThatIsUnsafe()
      throws IOException {
    String safe = "SELECT int_long FROM t ORDER BY int_long, id LIMIT 3";
    assertThat(Answer.resolved(safe, table.mixed(safe).subList(0, 1)).table())
        .isEqualTo(Answer.stock(safe, table.twin(safe).subList(0, 1)).table());

    String unsafe = "SELECT int_string FROM t ORDER BY int_string LIMIT 3";
    List<byte[]> old = table.mixed(unsafe).subList(0, 1);
    assertThat(Answer.resolved(unsafe, old).table()).isEqualTo(Answer.stock(unsafe, old).table());
  }

  @Test
  public void takesTheWidestTypeWithoutASchema() throws IOException {
    TableSchemas.record(List.of());
    String sql = "SELECT id, int_long, int_longs, long_timestamp FROM t ORDER BY id LIMIT 100";
    assertThat(Answer.resolved(sql, table.mixed(sql)).table()).isEqualTo(twin(sql));
  }

  @Test
  public void neverNarrows() throws IOException {
    TableSchemas.record(List.of(ChangedTable.BEFORE));
    String sql = "SELECT int_long FROM t";
    assertThat(Answer.resolved(sql, table.mixed(sql)).errors())
        .contains("column int_long (LONG to INT) is not a widening");
  }

  @Test
  public void refusesAnInfinityThatBigDecimalCannotHold() throws Exception {
    Schema doubles = oneColumn(DataType.DOUBLE);
    Schema decimals = oneColumn(DataType.BIG_DECIMAL);
    TableSchemas.record(List.of(decimals));
    String sql = "SELECT x FROM t";
    List<byte[]> responses =
        List.of(
            new StockServer(doubles, List.of(Map.of("x", Double.POSITIVE_INFINITY)))
                .answer(sql, decimals),
            new StockServer(decimals, List.of(Map.of("x", 1))).answer(sql, decimals));
    assertThat(Answer.resolved(sql, responses).errors()).contains("an infinity or NaN in column x");
  }

  @Test
  public void mergesOldStatesWithTheStandInsOfDecimals() throws Exception {
    Schema decimals = oneColumn(DataType.BIG_DECIMAL);
    TableSchemas.record(List.of(decimals));
    String sql = "SELECT DISTINCTSUM(x), MODE(x) FROM t";
    for (DataType old : List.of(DataType.INT, DataType.LONG, DataType.FLOAT, DataType.DOUBLE)) {
      List<byte[]> responses =
          List.of(
              answerOver(sql, old, 3, 100, null, null),
              withAgent(answerOver(sql, DataType.DOUBLE, 3, 0, 0.5)));
      assertThat(Answer.resolved(sql, responses).table()).endsWith("[103.5, 0.0]");

      String count = "SELECT DISTINCTCOUNT(x) FROM t";
      responses =
          List.of(
              answerOver(count, old, 3, 100, null),
              withAgent(answerOver(count, DataType.STRING, "100", "0", "0.5")));
      assertThat(Answer.resolved(count, responses).table()).endsWith("[4]");
    }
    List<byte[]> tooLong =
        List.of(
            answerOver(sql, DataType.LONG, (1L << 53) + 1),
            withAgent(answerOver(sql, DataType.DOUBLE, 1)));
    assertThat(Answer.resolved(sql, tooLong).errors()).contains("a value of column x exactly");

    String computed = "SELECT DISTINCTSUM(x), MAX(x + 1) FROM t";
    List<byte[]> alike =
        List.of(
            answerOver(computed, DataType.DOUBLE, 3, null),
            withAgent(answerOver(computed, DataType.DOUBLE, 1)));
    assertThat(Answer.resolved(computed, alike).errors()).contains("may come out differently");
  }

  @Test
  public void refusesDifferingSetsOnlyIfTheyMeetInAGroup() throws Exception {
    TableSchemas.record(List.of(oneColumn(DataType.STRING)));
    String sql = "SELECT DISTINCTCOUNT(x) FROM t WHERE x > '1' GROUP BY LENGTH(x) ORDER BY 1";
    byte[] old = answerOver(sql, DataType.INT, 2, 3);
    List<byte[]> apart = List.of(old, answerOver(sql, DataType.STRING, "many"));
    assertThat(Answer.resolved(sql, apart).table())
        .isEqualTo(Answer.stock(sql, apart).table())
        .endsWith("[1]", "[2]");

    List<byte[]> meeting = List.of(old, answerOver(sql, DataType.STRING, "2", "many"));
    assertThat(Answer.resolved(sql, meeting).errors()).contains("may pick other rows");
  }

  private static byte[] answerOver(String sql, DataType type, Object... values) throws Exception {
    List<Map<String, Object>> rows = new ArrayList<>();
    for (Object value : values) {
      rows.add(Collections.singletonMap("x", value));
    }
    return new StockServer(oneColumn(type), rows).answer(sql, oneColumn(type));
  }

  private static byte[] withAgent(byte[] bytes) throws IOException {
    DataTable response = StockServer.receive(bytes);
    response.getMetadata().put("traceInfo", ResolutionReport.appendNothingTo(null));
    return response.toBytes();
  }

  private static Schema oneColumn(DataType type) {
    return new Schema.SchemaBuilder().setSchemaName("t").addSingleValueDimension("x", type).build();
  }

  @Test
  public void streamsTheSameAnswerInEveryOrder() throws IOException {
    for (String sql :
        List.of(
            "SELECT * FROM t LIMIT 100",
            NULLS + "SELECT int_longs, float_string FROM t LIMIT 100")) {
      List<byte[]> responses = table.mixed(sql);
      for (int first = 0; first < responses.size(); first++) {
        Collections.rotate(responses, 1);
        assertThat(Answer.streamed(sql, responses).table())
            .containsExactlyInAnyOrderElementsOf(twin(sql));
      }
    }
  }

  @Test
  public void aStreamThatIsAlreadyFullStillSeesALaterConflict() throws IOException {
    String sql = "SELECT int_string FROM t WHERE int_string > '1' LIMIT 1";
    List<byte[]> responses = table.mixed(sql);
    for (int first = 0; first < responses.size(); first++) {
      Collections.rotate(responses, 1);
      Answer answer = Answer.streamed(sql, responses);
      assertThat(answer.errors()).contains("may pick other rows");
      assertThat(answer.table()).isEmpty();
    }
  }

  @Test
  public void passesOnWhatServersReportAndKeepsTheirTraces() throws IOException {
    String sql = "SET trace = true; SELECT COUNT(*) FROM t";
    ResolutionReport report = new ResolutionReport();
    report.resolvedColumns().addAll(List.of("b", "a"));
    report.underivedColumns().add("day");
    DataTable response = StockServer.receive(table.twin(sql).get(0));
    response.getMetadata().put("traceInfo", report.appendTo("[]"));

    assertThat(Answer.resolved(sql, List.of(response.toBytes())).response.getTraceInfo())
        .containsEntry("resolvedColumns", "a,b")
        .containsEntry("columnsAwaitingReload", "day")
        .containsValue("[]");
  }
}
