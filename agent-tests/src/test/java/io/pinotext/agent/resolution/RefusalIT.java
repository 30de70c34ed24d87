package io.pinotext.agent.resolution;

import static org.apache.pinot.spi.data.FieldSpec.DataType.BIG_DECIMAL;
import static org.apache.pinot.spi.data.FieldSpec.DataType.DOUBLE;
import static org.apache.pinot.spi.data.FieldSpec.DataType.FLOAT;
import static org.apache.pinot.spi.data.FieldSpec.DataType.INT;
import static org.apache.pinot.spi.data.FieldSpec.DataType.LONG;
import static org.apache.pinot.spi.data.FieldSpec.DataType.STRING;
import static org.apache.pinot.spi.data.FieldSpec.DataType.TIMESTAMP;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinotext.agent.resolution.TestCluster.Answer;
import io.pinotext.spi.widening.TypeChange;
import java.util.List;
import org.apache.pinot.spi.data.FieldSpec;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** A change outside the rule table fails only the queries that read a value it cannot convert. */
public class RefusalIT extends OneColumnTable {
  @DataProvider
  public Object[][] inexactValues() {
    return new Object[][] {
      {single(LONG), single(INT), 3_000_000_000L},
      {single(DOUBLE), single(LONG), 1.5},
      {single(DOUBLE), single(FLOAT), 0.123456789},
      {single(DOUBLE), single(BIG_DECIMAL), Double.POSITIVE_INFINITY},
      {single(STRING), single(INT), "007"},
      {single(INT), single(TIMESTAMP), 5},
      {list(INT), single(INT), List.of(1, 2)},
    };
  }

  @Test(dataProvider = "inexactValues")
  public void refusalNamesTheColumnBothTypesTheSegmentAndTheRemedy(
      FieldSpec before, FieldSpec after, Object value) throws Exception {
    create(config(), before);
    addSegment(value);
    changeTo(after);
    for (String sql :
        List.of(
            "SELECT c FROM t",
            "SELECT id FROM t ORDER BY c",
            "SELECT DISTINCT c FROM t",
            "SELECT MAX(c) FROM t",
            "SELECT COUNT(*) FROM t WHERE c > 1",
            "SELECT c, COUNT(*) FROM t GROUP BY c",
            "SELECT c, COUNT(*) FROM t GROUP BY c ORDER BY c")) {
      Answer answer = query(sql);
      assertThat(answer.errors())
          .as(sql)
          .singleElement()
          .asString()
          .contains(
              "column 'c' as " + TypeChange.typeOf(after),
              "segment segment0 stores it as " + TypeChange.typeOf(before),
              "rebuild the segment");
      assertThat(answer.report().refusedColumns()).containsExactly("c");
    }
  }

  @Test
  public void queriesThatReadNoSuchValueAreAnswered() throws Exception {
    create(config().setNullHandlingEnabled(true), single(STRING));
    addSegment("10", "many", null, "9");
    changeTo(single(INT));
    addSegment(11);
    assertThat(values("SELECT SUM(id) FROM t")).containsExactly(10.0);
    assertThat(values("SELECT id FROM t WHERE c IS NULL")).containsExactly(2);
    assertThat(values("SET enableNullHandling = true; SELECT COUNT(c) FROM t")).containsExactly(4L);
    assertThat(values("SELECT c FROM t WHERE id <> 1 ORDER BY c"))
        .containsExactly(Integer.MIN_VALUE, 9, 10, 11);
  }

  @Test
  public void listsOfOneBecomeSingleValues() throws Exception {
    create(config().setInvertedIndexColumns(List.of("c")), list(INT));
    addSegment(List.of(4), null, List.of(3));
    changeTo(single(LONG));
    assertThat(values("SELECT c FROM t ORDER BY c")).containsExactly(Long.MIN_VALUE, 3L, 4L);
    assertThat(values("SELECT id FROM t WHERE c = 3")).containsExactly(2);
  }

  @Test
  public void consumingSegmentIsRefusedOnceSuchAValueArrives() throws Exception {
    create(config(), single(LONG));
    TestTable.Consumer consumer = table.startConsuming();
    consumer.consume(rows(1L));
    changeTo(single(INT));
    assertThat(values("SELECT c FROM t WHERE c > 0")).containsExactly(1);
    consumer.consume(rows(1L << 32));
    assertThat(query("SELECT c FROM t WHERE c > 0").report().refusedColumns()).containsExactly("c");
  }
}
