package io.pinotext.agent.resolution;

import static org.apache.pinot.spi.data.FieldSpec.DataType.BIG_DECIMAL;
import static org.apache.pinot.spi.data.FieldSpec.DataType.DOUBLE;
import static org.apache.pinot.spi.data.FieldSpec.DataType.INT;
import static org.apache.pinot.spi.data.FieldSpec.DataType.LONG;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.apache.pinot.spi.data.DimensionFieldSpec;
import org.apache.pinot.spi.data.FieldSpec;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** Pinot has none of these for a BIG_DECIMAL, so there is no twin to compare with. */
public class DecimalAggregationsIT extends OneColumnTable {
  @Test
  public void distinctCountIsExactBeyondWhatADoubleHolds() throws Exception {
    create(config(), single(LONG));
    addSegment(100L, 100L, 1L << 60, (1L << 60) + 1);
    changeTo(single(BIG_DECIMAL));
    addSegment("100.00", "0.5");
    assertThat(values("SELECT DISTINCTCOUNT(c) FROM t")).containsExactly(4);
    assertThat(values("SELECT COUNT(DISTINCT c) FILTER (WHERE id > 2) FROM t")).containsExactly(3);
    assertThat(
            values("SELECT DISTINCTCOUNT(c) FROM t GROUP BY id < 2 ORDER BY DISTINCTCOUNT(c) DESC"))
        .containsExactly(4, 1);
    assertThat(query("SELECT DISTINCTSUM(c) FROM t").errors().toString())
        .contains("DISTINCTSUM works in DOUBLE", "column 'c'", "cast the column");
  }

  @DataProvider
  public Object[][] layouts() {
    return new Object[][] {{false, false}, {false, true}, {true, false}, {true, true}};
  }

  @Test(dataProvider = "layouts")
  public void answersAsTheSameValuesInADouble(boolean raw, boolean trailingZeros) throws Exception {
    FieldSpec decimal = single(BIG_DECIMAL);
    decimal.setAllowTrailingZeros(trailingZeros);
    assertThat(answersAfterAChangeTo(decimal, raw))
        .isEqualTo(answersAfterAChangeTo(new DimensionFieldSpec("c", DOUBLE, true, 0), raw));
  }

  private List<Object> answersAfterAChangeTo(FieldSpec column, boolean raw) throws Exception {
    create(
        config()
            .setNullHandlingEnabled(true)
            .setNoDictionaryColumns(raw ? List.of("c") : List.of()),
        single(INT));
    addSegment(7, null, 7, 3, null, null, null, -2);
    changeTo(column);
    addSegment("3.00", "0.5", "3.0", "7", null);
    List<Object> answers = new ArrayList<>();
    for (String options : List.of("", "SET enableNullHandling = true; ")) {
      for (String rest : List.of("", " WHERE id > 3", " GROUP BY id % 3 ORDER BY id % 3")) {
        String functions =
            "MODE(c), MODE(c, 'MAX'), SUM(DISTINCT c), DISTINCTAVG(c), DISTINCTCOUNT(c)";
        answers.add(query(options + "SELECT " + functions + " FROM t" + rest).rows());
      }
    }
    assertThat(answers.get(0)).isEqualTo(List.of(List.of(0.0, 0.0, 8.5, 1.7, 5)));
    return answers;
  }
}
