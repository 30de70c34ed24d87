package io.pinotext.agent.resolution;

import io.pinotext.agent.PinotVersions;
import io.pinotext.spi.widening.ResolutionReport;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.pinot.common.datatable.DataTable;
import org.apache.pinot.common.datatable.DataTableFactory;
import org.apache.pinot.common.metrics.BrokerMetrics;
import org.apache.pinot.common.metrics.ServerMetrics;
import org.apache.pinot.common.request.BrokerRequest;
import org.apache.pinot.common.request.Expression;
import org.apache.pinot.common.request.InstanceRequest;
import org.apache.pinot.common.request.PinotQuery;
import org.apache.pinot.common.response.broker.BrokerResponseNative;
import org.apache.pinot.common.response.broker.QueryProcessingException;
import org.apache.pinot.common.response.broker.ResultTable;
import org.apache.pinot.common.utils.request.RequestUtils;
import org.apache.pinot.core.data.manager.InstanceDataManager;
import org.apache.pinot.core.operator.blocks.InstanceResponseBlock;
import org.apache.pinot.core.query.executor.ResultsBlockStreamer;
import org.apache.pinot.core.query.executor.ServerQueryExecutorV1Impl;
import org.apache.pinot.core.query.optimizer.QueryOptimizer;
import org.apache.pinot.core.query.reduce.BrokerReduceService;
import org.apache.pinot.core.query.request.ServerQueryRequest;
import org.apache.pinot.core.transport.ServerRoutingInstance;
import org.apache.pinot.spi.config.table.TableType;
import org.apache.pinot.spi.env.PinotConfiguration;
import org.apache.pinot.spi.query.QueryThreadContext;
import org.apache.pinot.sql.parsers.CalciteSqlCompiler;
import org.apache.pinot.sql.parsers.CalciteSqlParser;

/** Runs SQL through Pinot's optimizer, pruners, executor, wire format and reduce, in one JVM. */
final class TestCluster implements AutoCloseable {
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final BrokerReduceService reducer = new BrokerReduceService(new PinotConfiguration());
  private final ServerQueryExecutorV1Impl executor = new ServerQueryExecutorV1Impl();
  private TestTable table;

  TestCluster() throws Exception {
    InstanceDataManager instance =
        (InstanceDataManager)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {InstanceDataManager.class},
                (proxy, method, arguments) ->
                    method.getName().equals("getTableDataManager") ? table : "server");
    executor.init(new PinotConfiguration(), instance, ServerMetrics.get());
  }

  /** The answer of one server that holds all of the table's segments. */
  Answer query(TestTable queried, String sql) throws Exception {
    return query(queried, sql, List.of(queried.segmentNames()));
  }

  /** The answer of one server for each of these lists of segments. */
  Answer query(TestTable queried, String sql, List<List<String>> shares) throws Exception {
    BrokerRequest request = compile(queried, sql);
    Map<ServerRoutingInstance, DataTable> responses = new LinkedHashMap<>();
    ResolutionReport report = new ResolutionReport();
    try (AutoCloseable ignored = PinotVersions.openQuery()) {
      for (List<String> segments : shares) {
        // Pinot rewrites parts of a query in place, so each server gets a copy, as off the wire.
        InstanceResponseBlock block = execute(request.deepCopy(), segments, null);
        DataTable response = DataTableFactory.getDataTable(block.toDataTable().toBytes());
        report.takeFrom(response.getMetadata().get("traceInfo"));
        responses.put(
            new ServerRoutingInstance("localhost", responses.size(), TableType.OFFLINE), response);
      }
      return new Answer(
          reducer.reduceOnDataTable(request, request, responses, 10_000, BrokerMetrics.get()),
          report);
    }
  }

  /** Streams the blocks of a selection, as to a multi-stage query's leaf, and returns the last. */
  InstanceResponseBlock stream(TestTable queried, String sql, ResultsBlockStreamer streamer)
      throws Exception {
    try (AutoCloseable ignored = PinotVersions.openQuery()) {
      return execute(compile(queried, sql), queried.segmentNames(), streamer);
    }
  }

  private BrokerRequest compile(TestTable queried, String sql) {
    table = queried;
    PinotQuery query = CalciteSqlParser.compileToPinotQuery(sql);
    query.getDataSource().setTableName(TestTable.NAME);
    Map<String, String> options =
        new HashMap<>(query.isSetQueryOptions() ? query.getQueryOptions() : Map.of());
    // One thread takes the segments in order, so that sums and sketches come out the same.
    options.put("maxExecutionThreads", "1");
    query.setQueryOptions(options);
    new QueryOptimizer().optimize(query, queried.schema());
    useTimestampIndexes(query, query.getSelectList());
    useTimestampIndexes(query, Collections.singletonList(query.getFilterExpression()));
    return CalciteSqlCompiler.convertToBrokerRequest(query);
  }

  private void useTimestampIndexes(PinotQuery query, List<Expression> expressions) {
    for (Expression expression : expressions) {
      if (expression != null && expression.isSetFunctionCall()) {
        RequestUtils.applyTimestampIndexOverrideHints(expression, query, table.schema()::hasColumn);
        useTimestampIndexes(query, expression.getFunctionCall().getOperands());
      }
    }
  }

  private InstanceResponseBlock execute(
      BrokerRequest query, List<String> segments, ResultsBlockStreamer streamer) {
    InstanceRequest request = new InstanceRequest(1, query);
    request.setSearchSegments(segments);
    request.setEnableTrace(query.getPinotQuery().getQueryOptions().containsKey("trace"));
    return executor.execute(
        new ServerQueryRequest(
            request, ServerMetrics.get(), System.currentTimeMillis(), streamer != null),
        QueryThreadContext.contextAwareExecutorService(threads),
        streamer);
  }

  @Override
  public void close() {
    threads.shutdownNow();
    reducer.shutDown();
  }

  record Answer(BrokerResponseNative response, ResolutionReport report) {
    List<String> errors() {
      return response.getExceptions().stream().map(QueryProcessingException::getMessage).toList();
    }

    List<String> types() {
      return Arrays.stream(table().getDataSchema().getColumnDataTypes()).map(Enum::name).toList();
    }

    /** The rows of an answer that has no error, with each array as its text. */
    List<List<Object>> rows() {
      return table().getRows().stream()
          .map(row -> Arrays.stream(row).map(Answer::comparable).toList())
          .toList();
    }

    private ResultTable table() {
      if (!errors().isEmpty()) {
        throw new AssertionError("The query failed: " + errors());
      }
      return response.getResultTable();
    }

    private static Object comparable(Object cell) {
      return cell != null && cell.getClass().isArray()
          ? Arrays.deepToString(new Object[] {cell}).replaceAll("^\\[|]$", "")
          : cell;
    }
  }
}
