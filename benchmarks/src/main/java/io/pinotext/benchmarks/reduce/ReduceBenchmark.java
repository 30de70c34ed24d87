package io.pinotext.benchmarks.reduce;

import io.pinotext.broker.reduce.ResolvingReduce;
import io.pinotext.broker.schema.TableSchemas;
import io.pinotext.segment.history.ColumnHistory;
import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.pinot.common.datatable.DataTable;
import org.apache.pinot.common.datatable.DataTableFactory;
import org.apache.pinot.common.metrics.BrokerMetrics;
import org.apache.pinot.common.request.BrokerRequest;
import org.apache.pinot.common.response.broker.BrokerResponseNative;
import org.apache.pinot.common.response.broker.ResultTable;
import org.apache.pinot.core.query.reduce.BrokerReduceService;
import org.apache.pinot.core.transport.ServerRoutingInstance;
import org.apache.pinot.spi.config.table.TableType;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.env.PinotConfiguration;
import org.apache.pinot.spi.query.QueryThreadContext;
import org.apache.pinot.sql.parsers.CalciteSqlCompiler;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Blackhole;

/**
 * The broker's reduce of four servers' responses, of which two are in an old type, against the same
 * values all in the new type. Responses are already deserialized, as they are when a reduce starts.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 1, time = 4)
@Measurement(iterations = 4, time = 1)
@Fork(
    value = 1,
    jvmArgsAppend = {
      "-Xms1g",
      "-Xmx1g",
      "-XX:+AlwaysPreTouch",
      "-javaagent:agent/target/pinot-ext-agent.jar"
    })
@SuppressWarnings("NullAway.Init")
public class ReduceBenchmark {
  private static final int SERVERS = 4;

  @Param public Workload workload;

  private BrokerReduceService service;
  private BrokerRequest request;
  private final BrokerResponseNative unchangedAnswer = new BrokerResponseNative();
  private final Map<ServerRoutingInstance, DataTable> mixed = new LinkedHashMap<>();
  private final Map<ServerRoutingInstance, DataTable> uniform = new LinkedHashMap<>();

  @Setup
  public void buildResponses() throws IOException {
    // With no record of the change, the broker could not rule out that y was a FLOAT.
    TableSchemas.record(
        List.of(schema(workload.after)),
        name -> ColumnHistory.UNCHANGED.after(schema(workload.before), schema(workload.after)));
    service = new BrokerReduceService(new PinotConfiguration());
    request = CalciteSqlCompiler.compileToBrokerRequest(workload.sql);
    for (int i = 0; i < SERVERS; i++) {
      ServerRoutingInstance server = new ServerRoutingInstance("localhost", i, TableType.OFFLINE);
      DataType type = i % 2 == 0 ? workload.before : workload.after;
      mixed.put(server, DataTableFactory.getDataTable(workload.response(i, type)));
      uniform.put(server, DataTableFactory.getDataTable(workload.response(i, workload.after)));
    }
    if (!Arrays.deepEquals(
        reduce(mixed).getRows().toArray(), reduce(uniform).getRows().toArray())) {
      throw new IllegalStateException("The two reduces give different rows");
    }
  }

  private static Schema schema(DataType x) {
    return new Schema.SchemaBuilder()
        .setSchemaName("t")
        .addSingleValueDimension("x", x)
        .addMetric("y", DataType.DOUBLE)
        .build();
  }

  @TearDown
  public void stop() {
    service.shutDown();
  }

  /** The time spent on each side. Their quotient is the figure to read. */
  @State(Scope.Thread)
  @AuxCounters(AuxCounters.Type.EVENTS)
  public static class Totals {
    public double mixedMillis;
    public double uniformMillis;

    @Setup(Level.Iteration)
    public void reset() {
      mixedMillis = 0;
      uniformMillis = 0;
    }
  }

  /** Takes turns, so that what else the machine does slows both sides alike. */
  @Benchmark
  public void paired(Totals totals, Blackhole sink) {
    long start = System.nanoTime();
    sink.consume(reduce(mixed));
    long middle = System.nanoTime();
    sink.consume(reduce(uniform));
    totals.mixedMillis += (middle - start) / 1e6;
    totals.uniformMillis += (System.nanoTime() - middle) / 1e6;
  }

  /** All that the agent adds to the reduce of a table that has not changed. */
  @Benchmark
  public BrokerResponseNative unchangedOverhead() {
    ResolvingReduce.before(request, uniform).after(unchangedAnswer, BrokerMetrics.get());
    return unchangedAnswer;
  }

  private ResultTable reduce(Map<ServerRoutingInstance, DataTable> responses) {
    try (QueryThreadContext ignored = QueryThreadContext.openForSseTest()) {
      BrokerResponseNative answer =
          service.reduceOnDataTable(
              request, request, new LinkedHashMap<>(responses), 60_000, BrokerMetrics.get());
      ResultTable table = answer.getResultTable();
      if (table == null || !answer.getExceptions().isEmpty()) {
        throw new IllegalStateException(answer.getExceptions().toString());
      }
      return table;
    }
  }
}
