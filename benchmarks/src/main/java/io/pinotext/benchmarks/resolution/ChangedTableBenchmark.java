package io.pinotext.benchmarks.resolution;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.pinot.common.datatable.DataTable;
import org.apache.pinot.common.request.InstanceRequest;
import org.apache.pinot.core.query.selection.SelectionOperatorUtils;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.util.ListStatistics;

/**
 * Queries on a table none of whose segments has been rebuilt, against the same on its twin. The two
 * take turns, so that whatever else the machine does slows both alike.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@Warmup(iterations = 3, time = 2)
@Measurement(iterations = 1, time = 20)
@Fork(
    value = 1,
    jvmArgsAppend = {Server.AGENT, "-Xms2g"})
public class ChangedTableBenchmark {
  private static final long NANOS_PER_SHAPE = 600_000_000;

  /** The query shapes, over a column {@code @}. Each reads it in all rows. */
  private enum Shape {
    FILTER("SELECT COUNT(*) FROM t WHERE @ BETWEEN 1000 AND 3000"),
    AGGREGATION("SELECT SUM(@), MAX(@) FROM t"),
    GROUP_BY("SELECT @, COUNT(*) FROM t GROUP BY @ ORDER BY COUNT(*) DESC, @ LIMIT 10"),
    ORDER_BY("SELECT @, id FROM t ORDER BY @ DESC, id LIMIT 10");

    private final String template;

    Shape(String template) {
      this.template = template;
    }

    String sql(Change change) {
      String sql = template;
      if (change.isText()) {
        sql = sql.replace("SUM(@), MAX(@)", "COUNT(*), MAXSTRING(@), SUM(id)");
      } else if (change == Change.ADDED) {
        // A range would prune every segment.
        sql =
            sql.replace(
                "COUNT(*) FROM t WHERE @ BETWEEN 1000 AND 3000", "SUM(id) FROM t WHERE @ IS NULL");
      }
      return sql.replace("@", change.name());
    }
  }

  /**
   * For each shape, the medians of the changed table's time over the twin's, and of the twin's
   * time. JMH adds these up over iterations and forks, so measure longer, not more often.
   */
  @State(Scope.Thread)
  @AuxCounters(AuxCounters.Type.EVENTS)
  public static class Clock {
    private final Map<Shape, ListStatistics> ratios = new EnumMap<>(Shape.class);
    private final Map<Shape, ListStatistics> twinMillis = new EnumMap<>(Shape.class);

    @Setup(Level.Iteration)
    public void reset() {
      ratios.clear();
      twinMillis.clear();
    }

    void record(Shape shape, long changedNanos, long twinNanos) {
      of(ratios, shape).addValue((double) changedNanos / twinNanos);
      of(twinMillis, shape).addValue(twinNanos / 1e6);
    }

    public double filterRatio() {
      return ratio(Shape.FILTER);
    }

    public double filterTwinMs() {
      return twinMs(Shape.FILTER);
    }

    public double aggregationRatio() {
      return ratio(Shape.AGGREGATION);
    }

    public double aggregationTwinMs() {
      return twinMs(Shape.AGGREGATION);
    }

    public double groupByRatio() {
      return ratio(Shape.GROUP_BY);
    }

    public double groupByTwinMs() {
      return twinMs(Shape.GROUP_BY);
    }

    public double orderByRatio() {
      return ratio(Shape.ORDER_BY);
    }

    public double orderByTwinMs() {
      return twinMs(Shape.ORDER_BY);
    }

    private double ratio(Shape shape) {
      return of(ratios, shape).getPercentile(50);
    }

    private double twinMs(Shape shape) {
      return of(twinMillis, shape).getPercentile(50);
    }

    private static ListStatistics of(Map<Shape, ListStatistics> all, Shape shape) {
      return all.computeIfAbsent(shape, absent -> new ListStatistics());
    }
  }

  @Param public Change change = Change.ADDED;

  private final List<InstanceRequest> requests = new ArrayList<>();

  @SuppressWarnings("NullAway.Init")
  private Server changed;

  @SuppressWarnings("NullAway.Init")
  private Server twin;

  @Setup
  public void load() throws Exception {
    changed = new Server(Tables.CHANGED);
    twin = new Server(Tables.TWIN);
    for (Shape shape : Shape.values()) {
      InstanceRequest request = twin.request(shape.sql(change));
      if (!rows(changed.answer(request)).equals(rows(twin.answer(request)))) {
        throw new IllegalStateException("The tables disagree on " + shape.sql(change));
      }
      requests.add(request);
    }
  }

  private static List<String> rows(DataTable response) {
    return IntStream.range(0, response.getNumberOfRows())
        .mapToObj(
            row -> Arrays.toString(SelectionOperatorUtils.extractRowFromDataTable(response, row)))
        .sorted()
        .toList();
  }

  @TearDown
  public void stop() {
    changed.close();
    twin.close();
  }

  @Benchmark
  public void bothTables(Clock clock) throws Exception {
    for (Shape shape : Shape.values()) {
      InstanceRequest request = requests.get(shape.ordinal());
      // Otherwise the first table to go would pay for the garbage of the shape before.
      System.gc();
      long end = System.nanoTime() + NANOS_PER_SHAPE;
      do {
        clock.record(shape, nanos(changed, request), nanos(twin, request));
        long twinNanos = nanos(twin, request);
        clock.record(shape, nanos(changed, request), twinNanos);
      } while (System.nanoTime() < end);
    }
  }

  private static long nanos(Server server, InstanceRequest request) throws Exception {
    long start = System.nanoTime();
    server.answer(request);
    return System.nanoTime() - start;
  }
}
