package io.pinotext.benchmarks.resolution;

import java.util.concurrent.TimeUnit;
import org.apache.pinot.common.datatable.DataTable;
import org.apache.pinot.common.request.InstanceRequest;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** What the agent costs a table whose segments all have its schema. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 2, time = 1)
public class UnchangedTableBenchmark {
  /** The agent does nothing for each row, so a short query on many segments is its worst case. */
  public enum Query {
    SCAN(Tables.TWIN, "SELECT SUM(INT_TO_LONG_RAW) FROM t WHERE INT_TO_LONG < 5000"),
    LOOKUP(Tables.SMALL_SEGMENTS, "SELECT SUM(INT_TO_LONG) FROM t WHERE id = 123456");

    private final Tables table;
    private final String sql;

    Query(Tables table, String sql) {
      this.table = table;
      this.sql = sql;
    }
  }

  @Param public Query query = Query.SCAN;

  @SuppressWarnings("NullAway.Init")
  private Server server;

  @SuppressWarnings("NullAway.Init")
  private InstanceRequest request;

  @Setup
  public void load() throws Exception {
    server = new Server(query.table);
    request = server.request(query.sql);
  }

  @TearDown
  public void stop() {
    server.close();
  }

  @Benchmark
  @Fork(3)
  public DataTable stock() throws Exception {
    return server.answer(request);
  }

  @Benchmark
  @Fork(value = 3, jvmArgsAppend = Server.AGENT)
  public DataTable withAgent() throws Exception {
    return server.answer(request);
  }
}
