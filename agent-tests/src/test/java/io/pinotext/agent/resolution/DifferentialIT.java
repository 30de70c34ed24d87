package io.pinotext.agent.resolution;

import static org.assertj.core.api.Assertions.assertThat;

import io.pinotext.agent.resolution.TestCluster.Answer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.testng.annotations.Test;

/**
 * Asks a changed table and its rebuilt twin the same random queries. A run reports one example of
 * each kind of mismatch. For a long one, set {@code -Dresolution.tables} and, to start elsewhere or
 * repeat a failure, {@code -Dresolution.seed}.
 */
public class DifferentialIT {
  private static final int TABLES = Integer.getInteger("resolution.tables", 4);
  private static final long FIRST_SEED = Long.getLong("resolution.seed", 0);
  private static final int QUERIES_PER_COLUMN = 20;
  private static final String AGREED = "as the twin";

  private final Map<String, String> mismatches = new TreeMap<>();
  private final Map<String, Integer> verdicts = new TreeMap<>();

  @Test
  public void changedTableAnswersAsItsTwin() throws Exception {
    try (TestCluster cluster = new TestCluster()) {
      for (long seed = FIRST_SEED; seed < FIRST_SEED + TABLES; seed++) {
        try (RandomTables tables = new RandomTables(seed)) {
          Random random = new Random(seed);
          // The second round meets what the first has cached, or what a reload has written.
          askAll(cluster, tables, seed, random);
          tables.growOrReload();
          askAll(cluster, tables, seed, random);
        }
      }
    }
    System.out.println("queries answered: " + verdicts);
    assertThat(String.join("\n\n", mismatches.values())).isEmpty();
    int asked = verdicts.values().stream().mapToInt(count -> count).sum();
    assertThat(verdicts.get(AGREED)).as("%s", verdicts).isGreaterThan(asked * 85 / 100);
  }

  private void askAll(TestCluster cluster, RandomTables tables, long seed, Random random) {
    for (RandomColumn column : tables.columns) {
      List<String> shapes = RandomQueries.shapes(column);
      for (int i = 0; i < QUERIES_PER_COLUMN / 2; i++) {
        String shape =
            RandomQueries.sound(shapes.get(random.nextInt(shapes.size())), column, tables.upsert);
        boolean nulls = random.nextBoolean() && RandomQueries.allowsNullHandling(shape);
        String options = nulls ? "SET enableNullHandling = true; " : "";
        String sql = options + RandomQueries.fill(shape, column, random);
        String mismatch = ask(cluster, tables, sql, random.nextBoolean());
        if (mismatch != null) {
          mismatches.putIfAbsent(
              options + shape + column.kind(),
              "seed %d: %s%n  %s%n  %s".formatted(seed, sql, column, mismatch));
        }
      }
    }
  }

  /** How the answers differ, or null. */
  private String ask(TestCluster cluster, RandomTables tables, String sql, boolean twoServers) {
    List<String> segments = tables.twin.segmentNames();
    List<List<String>> shares =
        twoServers
            ? List.of(segments.subList(1, segments.size()), segments.subList(0, 1))
            : List.of(segments);
    Outcome actual = Outcome.of(cluster, tables.changed, sql, shares);
    Outcome expected = Outcome.of(cluster, tables.twin, sql, shares);
    String difference = actual.differenceFrom(expected, sql);
    String verdict;
    if (difference == null) {
      verdict = expected.error == null ? AGREED : "failed on both";
    } else if (!expected.isUsable()) {
      verdict = "twin at fault";
    } else if (expected.differenceFrom(Outcome.of(cluster, tables.plainTwin, sql, shares), sql)
            != null
        && segments.stream()
            .allMatch(segment -> answersAsSomeTwin(cluster, tables, sql, segment))) {
      // Pinot's answer can depend on the indexes, of which a change may take some away.
      verdict = "twins disagree, and each segment answers as one of them";
    } else {
      return difference;
    }
    verdicts.merge(verdict, 1, Integer::sum);
    return null;
  }

  private static boolean answersAsSomeTwin(
      TestCluster cluster, RandomTables tables, String sql, String segment) {
    List<List<String>> alone = List.of(List.of(segment));
    Outcome actual = Outcome.of(cluster, tables.changed, sql, alone);
    return Stream.of(tables.twin, tables.plainTwin)
        .anyMatch(
            twin -> actual.differenceFrom(Outcome.of(cluster, twin, sql, alone), sql) == null);
  }

  private record Outcome(List<String> types, List<List<Object>> rows, String error) {
    static Outcome of(TestCluster cluster, TestTable table, String sql, List<List<String>> shares) {
      try {
        Answer answer = cluster.query(table, sql, shares);
        if (!answer.errors().isEmpty()) {
          return new Outcome(null, null, answer.errors().toString());
        }
        List<List<Object>> rows = new ArrayList<>(answer.rows());
        if (!sql.contains("ORDER BY")) {
          rows.sort(Comparator.comparing(Object::toString));
        }
        return new Outcome(answer.types(), rows, null);
      } catch (Exception | AssertionError | LinkageError e) {
        // Some of the libraries under Pinot assert that they are given no infinity, and its
        // sketch library does not load on Java 25.
        return new Outcome(null, null, e.toString());
      }
    }

    /** False for an error, and for the MAX that a consuming segment gives negative fractions. */
    boolean isUsable() {
      return error == null
          && rows.stream()
              .flatMap(List::stream)
              .noneMatch(cell -> cell instanceof Double number && number > 0 && number < 1e-44);
    }

    String differenceFrom(Outcome twin, String sql) {
      if (error != null || twin.error != null) {
        return error != null && twin.error != null
            ? null
            : "error %s, twin's error %s".formatted(error, twin.error);
      }
      // With every segment pruned, it is the broker that fills in the types.
      if (rows.size() != twin.rows.size() || (!rows.isEmpty() && !types.equals(twin.types))) {
        return "%d rows of %s, twin has %d of %s"
            .formatted(rows.size(), types, twin.rows.size(), twin.types);
      }
      // A star-tree adds up in another order than a scan.
      boolean sums = sql.matches(".*(SUM|AVG)\\(c.*");
      for (int row = 0; row < rows.size(); row++) {
        for (int column = 0; column < types.size(); column++) {
          if (!same(rows.get(row).get(column), twin.rows.get(row).get(column), sums)) {
            return "row %d is %s, twin has %s".formatted(row, rows.get(row), twin.rows.get(row));
          }
        }
      }
      return null;
    }

    private static boolean same(Object actual, Object expected, boolean sums) {
      return Objects.equals(actual, expected)
          || (sums
              && actual instanceof Double a
              && expected instanceof Double b
              && Math.abs(a - b) <= 1e-12 * Math.max(1, Math.abs(b)));
    }
  }
}
