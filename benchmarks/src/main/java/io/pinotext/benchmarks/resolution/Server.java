package io.pinotext.benchmarks.resolution;

import com.google.common.cache.CacheBuilder;
import com.google.common.util.concurrent.MoreExecutors;
import io.pinotext.spi.widening.SchemaFingerprint;
import java.io.File;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import org.apache.commons.lang3.tuple.Pair;
import org.apache.pinot.common.datatable.DataTable;
import org.apache.pinot.common.metrics.ServerMetrics;
import org.apache.pinot.common.request.InstanceRequest;
import org.apache.pinot.common.request.PinotQuery;
import org.apache.pinot.core.data.manager.InstanceDataManager;
import org.apache.pinot.core.data.manager.offline.ImmutableSegmentDataManager;
import org.apache.pinot.core.data.manager.offline.OfflineTableDataManager;
import org.apache.pinot.core.query.executor.ServerQueryExecutorV1Impl;
import org.apache.pinot.core.query.optimizer.QueryOptimizer;
import org.apache.pinot.core.query.request.ServerQueryRequest;
import org.apache.pinot.segment.local.indexsegment.immutable.ImmutableSegmentLoader;
import org.apache.pinot.segment.local.segment.index.loader.IndexLoadingConfig;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.env.PinotConfiguration;
import org.apache.pinot.spi.query.QueryThreadContext;
import org.apache.pinot.spi.utils.ReadMode;
import org.apache.pinot.sql.parsers.CalciteSqlCompiler;
import org.apache.pinot.sql.parsers.CalciteSqlParser;

/**
 * One table behind Pinot's query executor: from a broker's request to the response, on one core.
 */
final class Server implements AutoCloseable {
  /** For the forks, which run in the repository's root. */
  static final String AGENT = "-javaagent:agent/target/pinot-ext-agent.jar";

  private static final String TABLE = "t_OFFLINE";

  /** Waking another thread would take as long as a short query, and vary more. */
  private final ExecutorService worker = MoreExecutors.newDirectExecutorService();

  private final ServerQueryExecutorV1Impl executor = new ServerQueryExecutorV1Impl();
  private final List<String> segments = new ArrayList<>();
  private final Schema schema;

  Server(Tables table) throws Exception {
    schema = table.schema();
    LoadedTable loaded = new LoadedTable(table, segments);
    InstanceDataManager instance =
        (InstanceDataManager)
            Proxy.newProxyInstance(
                InstanceDataManager.class.getClassLoader(),
                new Class<?>[] {InstanceDataManager.class},
                (proxy, method, arguments) ->
                    method.getName().equals("getTableDataManager") ? loaded : "benchmark");
    executor.init(new PinotConfiguration(), instance, ServerMetrics.get());
  }

  /** The request that a broker with the agent would send. */
  InstanceRequest request(String sql) {
    PinotQuery query = CalciteSqlParser.compileToPinotQuery(sql);
    Objects.requireNonNull(query.getDataSource()).setTableName(TABLE);
    query.setQueryOptions(
        new HashMap<>(
            Map.of(
                "maxExecutionThreads",
                "1",
                "timeoutMs",
                "60000",
                SchemaFingerprint.QUERY_OPTION,
                SchemaFingerprint.of(schema))));
    new QueryOptimizer().optimize(query, schema);
    InstanceRequest request =
        new InstanceRequest(1, CalciteSqlCompiler.convertToBrokerRequest(query));
    request.setSearchSegments(segments);
    return request;
  }

  DataTable answer(InstanceRequest request) throws Exception {
    try (QueryThreadContext ignored = QueryThreadContext.openForSseTest()) {
      DataTable response =
          executor
              .execute(
                  new ServerQueryRequest(request, ServerMetrics.get(), System.currentTimeMillis()),
                  worker)
              .toDataTable();
      if (!response.getExceptions().isEmpty()) {
        throw new IllegalStateException("The query failed: " + response.getExceptions());
      }
      return response;
    }
  }

  @Override
  public void close() {
    worker.shutdownNow();
  }

  private static final class LoadedTable extends OfflineTableDataManager {
    LoadedTable(Tables table, List<String> names) throws Exception {
      _tableNameWithType = TABLE;
      _recentlyDeletedSegments = CacheBuilder.newBuilder().build();
      _cachedTableConfigAndSchema = Pair.of(table.config(), table.schema());
      IndexLoadingConfig loading = new IndexLoadingConfig(table.config(), table.schema());
      loading.setReadMode(ReadMode.mmap);
      for (File folder : table.segmentFolders()) {
        // Without preprocessing, which is a reload, and would write the added column.
        registerSegment(
            folder.getName(),
            new ImmutableSegmentDataManager(ImmutableSegmentLoader.load(folder, loading, false)));
        names.add(folder.getName());
      }
    }
  }
}
