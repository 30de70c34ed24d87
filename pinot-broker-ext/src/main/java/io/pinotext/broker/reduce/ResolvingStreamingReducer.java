package io.pinotext.broker.reduce;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.pinot.common.datatable.DataTable;
import org.apache.pinot.common.metrics.BrokerMetrics;
import org.apache.pinot.common.response.broker.BrokerResponseNative;
import org.apache.pinot.common.utils.DataSchema;
import org.apache.pinot.core.query.reduce.DataTableReducerContext;
import org.apache.pinot.core.query.reduce.ExecutionStatsAggregator;
import org.apache.pinot.core.query.reduce.StreamingReducer;
import org.apache.pinot.core.query.request.context.QueryContext;
import org.apache.pinot.core.transport.ServerRoutingInstance;

/**
 * Holds the blocks of a gRPC stream back until all their schemas are known, then gives them to
 * Pinot's reducer aligned. Like that reducer it keeps only the rows that the limit needs, and after
 * those one block of each further schema.
 */
public final class ResolvingStreamingReducer implements StreamingReducer {
  private final QueryContext query;
  private final StreamingReducer reducer;
  private final ResolvingReduce reduce;
  private final List<ServerRoutingInstance> senders = new ArrayList<>();
  private final List<DataTable> blocks = new ArrayList<>();
  private final Set<DataSchema> schemas = new HashSet<>();
  private long rows;

  public ResolvingStreamingReducer(QueryContext query, StreamingReducer reducer) {
    this.query = query;
    this.reducer = reducer;
    reduce = new ResolvingReduce(query.getTableName());
  }

  /** A server's report is in its last block, which goes to the aggregator and not the reducer. */
  public static ExecutionStatsAggregator takingReports(
      StreamingReducer reducer, ExecutionStatsAggregator aggregator) {
    if (!(reducer instanceof ResolvingStreamingReducer)) {
      return aggregator;
    }
    return new ExecutionStatsAggregator(false) {
      @Override
      public void aggregate(ServerRoutingInstance server, DataTable block) {
        ((ResolvingStreamingReducer) reducer).reduce.takeReport(server, block);
        aggregator.aggregate(server, block);
      }
    };
  }

  @Override
  public void init(DataTableReducerContext context) {
    reducer.init(context);
  }

  @Override
  public synchronized void reduce(ServerRoutingInstance server, DataTable block) {
    reduce.takeReport(server, block);
    boolean empty = block.getNumberOfRows() == 0;
    if (empty || schemas.add(block.getDataSchema()) || rows < query.getLimit()) {
      senders.add(server);
      blocks.add(block);
      rows += block.getNumberOfRows();
    }
  }

  @Override
  public synchronized BrokerResponseNative seal() {
    Shape shape =
        "*".equals(query.getSelectExpressions().get(0).getIdentifier()) ? Shape.STAR : Shape.ROWS;
    List<DataTable> aligned =
        Objects.requireNonNullElse(
            reduce.align(senders, blocks, shape, query.getQueryOptions(), () -> query), blocks);
    for (int i = 0; i < aligned.size(); i++) {
      // The first block sets the answer's types, and those of an empty block are made up.
      DataTable block = aligned.get(i);
      if (rows == 0 ? block.getDataSchema() != null : ResolvingReduce.hasRows(block)) {
        reducer.reduce(senders.get(i), block);
      }
    }
    BrokerResponseNative answer = reducer.seal();
    reduce.after(answer, BrokerMetrics.get());
    return answer;
  }
}
