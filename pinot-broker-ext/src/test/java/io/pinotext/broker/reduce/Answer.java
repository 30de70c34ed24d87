package io.pinotext.broker.reduce;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.pinot.common.datatable.DataTable;
import org.apache.pinot.common.metrics.BrokerMetrics;
import org.apache.pinot.common.request.BrokerRequest;
import org.apache.pinot.common.response.broker.BrokerResponseNative;
import org.apache.pinot.common.response.broker.QueryProcessingException;
import org.apache.pinot.common.response.broker.ResultTable;
import org.apache.pinot.core.query.reduce.BrokerReduceService;
import org.apache.pinot.core.query.reduce.DataTableReducerContext;
import org.apache.pinot.core.query.reduce.ResultReducerFactory;
import org.apache.pinot.core.query.reduce.StreamingReducer;
import org.apache.pinot.core.query.request.context.QueryContext;
import org.apache.pinot.core.query.request.context.utils.QueryContextConverterUtils;
import org.apache.pinot.core.transport.ServerRoutingInstance;
import org.apache.pinot.spi.config.table.TableType;
import org.apache.pinot.spi.env.PinotConfiguration;
import org.apache.pinot.spi.query.QueryThreadContext;
import org.apache.pinot.sql.parsers.CalciteSqlCompiler;

/** What a broker makes of some responses, in the order given. */
final class Answer {
  private static final BrokerReduceService SERVICE =
      new BrokerReduceService(new PinotConfiguration());

  final BrokerResponseNative response;

  private Answer(BrokerResponseNative response) {
    this.response = response;
  }

  static Answer stock(String sql, List<byte[]> responses) {
    return reduce(CalciteSqlCompiler.compileToBrokerRequest(sql), byServer(responses));
  }

  static Answer resolved(String sql, List<byte[]> responses) {
    BrokerRequest request = CalciteSqlCompiler.compileToBrokerRequest(sql);
    Map<ServerRoutingInstance, DataTable> byServer = byServer(responses);
    ResolvingReduce reduce = ResolvingReduce.before(request, byServer);
    Answer answer = reduce(request, byServer);
    reduce.after(answer.response, BrokerMetrics.get());
    return answer;
  }

  static Answer streamed(String sql, List<byte[]> responses) {
    QueryContext query = QueryContextConverterUtils.getQueryContext(sql);
    StreamingReducer reducer =
        new ResolvingStreamingReducer(query, ResultReducerFactory.getStreamingReducer(query));
    reducer.init(new DataTableReducerContext(null, 1, 1000, 1, 1, 1));
    byServer(responses).forEach(reducer::reduce);
    return new Answer(reducer.seal());
  }

  private static Map<ServerRoutingInstance, DataTable> byServer(List<byte[]> responses) {
    Map<ServerRoutingInstance, DataTable> byServer = new LinkedHashMap<>();
    for (byte[] response : responses) {
      byServer.put(
          new ServerRoutingInstance("localhost", byServer.size(), TableType.OFFLINE),
          StockServer.receive(response));
    }
    return byServer;
  }

  private static Answer reduce(
      BrokerRequest request, Map<ServerRoutingInstance, DataTable> tables) {
    try (QueryThreadContext ignored = QueryThreadContext.openForSseTest()) {
      return new Answer(
          SERVICE.reduceOnDataTable(request, request, tables, 30_000, BrokerMetrics.get()));
    }
  }

  boolean failed() {
    return !response.getExceptions().isEmpty();
  }

  String errors() {
    return response.getExceptions().stream()
        .map(QueryProcessingException::getMessage)
        .sorted()
        .collect(Collectors.joining("\n"));
  }

  /** The column names and types, then the rows. */
  List<String> table() {
    List<String> lines = new ArrayList<>();
    ResultTable table = response.getResultTable();
    if (table != null) {
      lines.add(table.getDataSchema().toString());
      table.getRows().forEach(row -> lines.add(Arrays.deepToString(row)));
    }
    return lines;
  }
}
