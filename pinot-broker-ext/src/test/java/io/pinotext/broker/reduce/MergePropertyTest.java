package io.pinotext.broker.reduce;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.assertj.core.api.SoftAssertions;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/**
 * Random queries over stock servers of two generations, against a stock reduce of the twin's
 * responses. {@code -Dmerge.seeds=N} runs more seeds.
 */
public class MergePropertyTest {
  private static final int QUERIES = 250;

  /** Each orders its rows fully. X and Y are columns, and F is a filter. */
  private static final List<String> SHAPES =
      List.of(
          "SELECT id, X, Y FROM t F ORDER BY id LIMIT N",
          "SELECT X, id FROM t F ORDER BY X D, id LIMIT N",
          "SELECT id FROM t F ORDER BY X D, Y D, id LIMIT 2, N",
          "SELECT DISTINCT X FROM t F ORDER BY X D LIMIT N",
          "SELECT DISTINCT X, name FROM t F ORDER BY X D, name LIMIT N",
          "SELECT X, COUNT(*), SUM(amount) FROM t F GROUP BY X ORDER BY X D LIMIT N",
          "SELECT X, MAX(Y) FROM t F GROUP BY X HAVING COUNT(*) > 1 ORDER BY X D LIMIT N",
          "SELECT X, name, COUNT(*) FROM t F GROUP BY X, name ORDER BY COUNT(*) D, X, name LIMIT N",
          "SELECT X, DISTINCTCOUNTHLL(Y) FROM t F GROUP BY X ORDER BY X LIMIT N",
          "SELECT X, id, CAST(Y AS STRING) FROM t F ORDER BY id LIMIT N",
          "SELECT DISTINCTCOUNT(X), MIN(X) FROM t F",
          "SELECT DISTINCTCOUNT(X), MODE(Y) FROM t F",
          "SELECT DISTINCTCOUNT(X), COUNT(*) FILTER (WHERE Y > 3) FROM t F",
          "SELECT name, DISTINCTCOUNT(X), MODE(X) FROM t F GROUP BY name ORDER BY name LIMIT N");

  private static final List<String> FILTERS =
      List.of(
          "",
          "",
          "",
          "WHERE name <> 'name1'",
          "WHERE Y > L",
          "WHERE Y <= L",
          "WHERE X = L",
          "WHERE X NOT IN (L, 2)",
          "WHERE X BETWEEN 0 AND L OR id < 9",
          "WHERE Y IS NOT NULL");

  private static final List<String> LITERALS =
      List.of(
          "0", "3", "-2", "10", "0.3", "0.30000001", "'03'", "-2147483648", "36028797018963977");

  @DataProvider
  public Object[] seeds() {
    return IntStream.range(0, Integer.getInteger("merge.seeds", 4)).boxed().toArray();
  }

  @Test(dataProvider = "seeds")
  public void anAnswerIsTheTwinsOrElseAnErrorOrElseWhatStockPinotGives(int seed) throws Exception {
    if (seed % 4 < 2) {
      ChangedTable.rememberChange();
    } else {
      ChangedTable.forgetChange();
    }
    ChangedTable table = new ChangedTable(seed, seed % 2 == 1);
    Random random = new Random(seed);
    SoftAssertions softly = new SoftAssertions();
    int repaired = 0;
    for (int i = 0; i < QUERIES; i++) {
      String sql = query(random);
      List<byte[]> twinResponses = table.twin(sql);
      Answer twin = Answer.stock(sql, twinResponses);
      Answer unchanged = Answer.resolved(sql, twinResponses);
      softly.assertThat(unchanged.table()).as("unchanged: " + sql).isEqualTo(twin.table());
      softly.assertThat(unchanged.response.getTraceInfo()).as(sql).isEmpty();

      List<byte[]> responses = table.mixed(sql);
      Answer stock = Answer.stock(sql, responses);
      Answer merged = Answer.resolved(sql, responses);
      List<byte[]> rotated = new ArrayList<>(responses);
      Collections.rotate(rotated, -1);
      Answer reordered = Answer.resolved(sql, rotated);
      softly.assertThat(reordered.errors()).as("order: " + sql).isEqualTo(merged.errors());
      softly.assertThat(reordered.table()).as("order: " + sql).isEqualTo(merged.table());

      boolean stockIsRight =
          !stock.failed() && !twin.failed() && stock.table().equals(twin.table());
      if (stockIsRight || (stock.failed() && !merged.failed())) {
        softly.assertThat(merged.errors()).as(sql).isEqualTo(twin.errors());
        softly.assertThat(merged.table()).as(sql).isEqualTo(twin.table());
        repaired += stockIsRight ? 0 : 1;
      }
    }
    softly.assertAll();
    assertThat(repaired).isGreaterThan(QUERIES / 10);
  }

  private static String query(Random random) {
    String sql =
        pick(SHAPES, random)
            .replaceAll("\\bF\\b", pick(FILTERS, random))
            .replaceAll("\\bX\\b", pick(ChangedTable.COLUMNS, random))
            .replaceAll(
                "\\bY\\b", random.nextBoolean() ? "amount" : pick(ChangedTable.COLUMNS, random))
            .replaceAll("\\bD\\b", random.nextBoolean() ? "ASC" : "DESC")
            .replaceAll("\\bL\\b", pick(LITERALS, random))
            .replaceAll("\\bN\\b", random.nextBoolean() ? "4" : "100");
    return random.nextInt(4) == 0 ? "SET enableNullHandling = true; " + sql : sql;
  }

  private static String pick(List<String> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }
}
