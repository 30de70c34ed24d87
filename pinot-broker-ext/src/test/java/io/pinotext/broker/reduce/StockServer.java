package io.pinotext.broker.reduce;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.commons.io.FileUtils;
import org.apache.pinot.common.datatable.DataTable;
import org.apache.pinot.common.datatable.DataTableFactory;
import org.apache.pinot.common.datatable.DataTableImplV4;
import org.apache.pinot.core.plan.maker.InstancePlanMakerImplV2;
import org.apache.pinot.core.query.request.context.QueryContext;
import org.apache.pinot.core.query.request.context.utils.QueryContextConverterUtils;
import org.apache.pinot.segment.local.indexsegment.immutable.ImmutableSegmentLoader;
import org.apache.pinot.segment.local.segment.creator.impl.SegmentIndexCreationDriverImpl;
import org.apache.pinot.segment.local.segment.readers.GenericRowRecordReader;
import org.apache.pinot.segment.spi.ImmutableSegment;
import org.apache.pinot.segment.spi.SegmentContext;
import org.apache.pinot.segment.spi.creator.SegmentGeneratorConfig;
import org.apache.pinot.spi.config.table.TableType;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.exception.QueryErrorCode;
import org.apache.pinot.spi.query.QueryThreadContext;
import org.apache.pinot.spi.utils.ReadMode;
import org.apache.pinot.spi.utils.builder.TableConfigBuilder;

/** A server without the agent: Pinot's own executor over one segment from Pinot's own builder. */
final class StockServer {
  private static final ExecutorService WORKERS =
      QueryThreadContext.contextAwareExecutorService(Executors.newCachedThreadPool());

  private final ImmutableSegment segment;

  StockServer(Schema schema, List<Map<String, Object>> rows) throws Exception {
    List<GenericRow> records = new ArrayList<>();
    for (Map<String, Object> row : rows) {
      GenericRow record = new GenericRow();
      schema.getColumnNames().forEach(column -> record.putValue(column, row.get(column)));
      records.add(record);
    }
    Path folder = Files.createTempDirectory("stock-server");
    try {
      SegmentGeneratorConfig config =
          new SegmentGeneratorConfig(
              new TableConfigBuilder(TableType.OFFLINE)
                  .setTableName(schema.getSchemaName())
                  .build(),
              schema);
      config.setOutDir(folder.toString());
      config.setSegmentName("segment");
      SegmentIndexCreationDriverImpl builder = new SegmentIndexCreationDriverImpl();
      builder.init(config, new GenericRowRecordReader(records));
      builder.build();
      segment = ImmutableSegmentLoader.load(folder.resolve("segment").toFile(), ReadMode.heap);
    } finally {
      FileUtils.deleteDirectory(folder.toFile());
    }
  }

  /** The response as it goes over the wire. */
  byte[] answer(String sql, Schema tableSchema) throws IOException {
    try (QueryThreadContext ignored = QueryThreadContext.openForSseTest()) {
      return execute(sql, tableSchema).toBytes();
    }
  }

  private DataTable execute(String sql, Schema tableSchema) {
    try {
      QueryContext query = QueryContextConverterUtils.getQueryContext(sql);
      query.setSchema(tableSchema);
      query.setEndTimeMs(System.currentTimeMillis() + 30_000);
      return new InstancePlanMakerImplV2()
          .makeInstancePlan(List.of(new SegmentContext(segment)), query, WORKERS)
          .execute()
          .toDataTable();
    } catch (Exception e) {
      DataTable failure = new DataTableImplV4();
      failure.addException(QueryErrorCode.QUERY_EXECUTION, e.toString());
      return failure;
    }
  }

  static DataTable receive(byte[] response) {
    try {
      return DataTableFactory.getDataTable(response);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
