package io.pinotext.benchmarks.reduce;

import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.pinot.common.datatable.DataTable;
import org.apache.pinot.common.utils.DataSchema;
import org.apache.pinot.common.utils.DataSchema.ColumnDataType;
import org.apache.pinot.core.common.ObjectSerDeUtils;
import org.apache.pinot.core.common.ObjectSerDeUtils.ObjectType;
import org.apache.pinot.core.common.datatable.DataTableBuilder;
import org.apache.pinot.core.common.datatable.DataTableBuilderFactory;
import org.apache.pinot.core.query.aggregation.function.AggregationFunction.SerializedIntermediateResult;
import org.apache.pinot.spi.data.FieldSpec.DataType;

/** A query on column x, the change that x went through, and the responses that servers send. */
public enum Workload {
  SELECT("SELECT x, y FROM t LIMIT 1000000", DataType.INT, DataType.LONG, 50_000),
  ORDER_BY("SELECT x, y FROM t ORDER BY x LIMIT 50000", DataType.INT, DataType.LONG, 50_000),
  DISTINCT("SELECT DISTINCT x FROM t LIMIT 1000000", DataType.INT, DataType.LONG, 50_000),
  GROUP_BY(Workload.GROUPS, DataType.INT, DataType.LONG, 50_000),
  GROUP_BY_FLOAT(Workload.GROUPS, DataType.FLOAT, DataType.DOUBLE, 50_000),
  GROUP_BY_DECIMAL(Workload.GROUPS, DataType.LONG, DataType.BIG_DECIMAL, 50_000),
  GROUP_BY_STRING(Workload.GROUPS, DataType.INT, DataType.STRING, 50_000),
  GROUP_BY_SMALL(Workload.GROUPS, DataType.INT, DataType.LONG, 20),
  DISTINCT_COUNT("SELECT DISTINCTCOUNT(x) FROM t", DataType.INT, DataType.LONG, 50_000),
  MODE("SELECT MODE(x) FROM t", DataType.INT, DataType.LONG, 50_000);

  private static final String GROUPS =
      "SELECT x, SUM(y) FROM t GROUP BY x ORDER BY SUM(y) DESC LIMIT 100";

  final String sql;
  final DataType before;
  final DataType after;
  private final int valuesPerServer;

  Workload(String sql, DataType before, DataType after, int valuesPerServer) {
    this.sql = sql;
    this.before = before;
    this.after = after;
    this.valuesPerServer = valuesPerServer;
  }

  /** One server's response with x in this type. A server has half of the table's values. */
  byte[] response(int server, DataType type) throws IOException {
    int[] values =
        new Random(server)
            .ints(1, 2 * valuesPerServer + 1)
            .distinct()
            .limit(valuesPerServer)
            .toArray();
    if (this == ORDER_BY) {
      values = IntStream.of(values).sorted().toArray();
    }
    DataTable response =
        this == DISTINCT_COUNT || this == MODE ? state(values, type) : rows(values, type, server);
    response.getMetadata().put(DataTable.MetadataKey.SORTED.getName(), "true");
    return response.toBytes();
  }

  private DataTable rows(int[] values, DataType type, int server) throws IOException {
    ColumnDataType x = ColumnDataType.fromDataTypeSV(type);
    DataTableBuilder builder =
        DataTableBuilderFactory.getDataTableBuilder(
            this == DISTINCT
                ? new DataSchema(new String[] {"x"}, new ColumnDataType[] {x})
                : new DataSchema(
                    new String[] {"x", sql.equals(GROUPS) ? "sum(y)" : "y"},
                    new ColumnDataType[] {x, ColumnDataType.DOUBLE}));
    for (int value : values) {
      builder.startRow();
      switch (type) {
        case INT -> builder.setColumn(0, value);
        case LONG -> builder.setColumn(0, (long) value);
        case FLOAT -> builder.setColumn(0, (float) (value / 100.0));
        case DOUBLE -> builder.setColumn(0, value / 100.0);
        case BIG_DECIMAL -> builder.setColumn(0, BigDecimal.valueOf(value).stripTrailingZeros());
        default -> builder.setColumn(0, Integer.toString(value));
      }
      if (this != DISTINCT) {
        builder.setColumn(1, (double) new Random(value * 31L + server).nextInt(Integer.MAX_VALUE));
      }
      builder.finishRow();
    }
    return builder.build();
  }

  private DataTable state(int[] values, DataType type) throws IOException {
    Int2LongOpenHashMap ints = new Int2LongOpenHashMap();
    Long2LongOpenHashMap longs = new Long2LongOpenHashMap();
    for (int value : values) {
      ints.put(value, 1 + value % 1000);
      longs.put(value, 1 + value % 1000);
    }
    Object state;
    if (this == MODE) {
      state = type == DataType.INT ? ints : longs;
    } else {
      state =
          type == DataType.INT
              ? new IntOpenHashSet(ints.keySet())
              : new LongOpenHashSet(longs.keySet());
    }
    int tag = ObjectType.getObjectType(state).getValue();
    DataTableBuilder builder =
        DataTableBuilderFactory.getDataTableBuilder(
            new DataSchema(new String[] {"state"}, new ColumnDataType[] {ColumnDataType.OBJECT}));
    builder.startRow();
    builder.setColumn(
        0, new SerializedIntermediateResult(tag, ObjectSerDeUtils.serialize(state, tag)));
    builder.finishRow();
    return builder.build();
  }
}
