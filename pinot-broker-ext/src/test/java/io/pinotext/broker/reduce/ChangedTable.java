package io.pinotext.broker.reduce;

import io.pinotext.broker.schema.TableSchemas;
import io.pinotext.segment.history.ColumnHistory;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import org.apache.pinot.spi.data.DimensionFieldSpec;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.data.MetricFieldSpec;
import org.apache.pinot.spi.data.Schema;

/** Table t on three stock servers, of which two hold old segments, and its rebuilt twin. */
final class ChangedTable {
  /** Each column is named for its old and new type; "s" on the end makes one multi-value. */
  static final List<String> COLUMNS =
      List.of(
          "int_long",
          "int_double",
          "long_double",
          "float_double",
          "int_decimal",
          "float_decimal",
          "double_decimal",
          "long_timestamp",
          "int_string",
          "double_string",
          "float_string",
          "int_ints",
          "int_longs",
          "string_strings",
          "ints_longs",
          "floats_doubles",
          "ints_strings");

  static final Schema BEFORE = schema(0);
  static final Schema AFTER = schema(1);

  private final List<StockServer> mixed = new ArrayList<>();
  private final List<StockServer> twin = new ArrayList<>();

  /** Awkward data has missing values, and LONGs that no DOUBLE holds. */
  ChangedTable(long seed, boolean awkward) throws Exception {
    Random random = new Random(seed);
    for (int server = 0; server < 3; server++) {
      List<Map<String, Object>> rows = new ArrayList<>();
      for (int i = 0; i < 20; i++) {
        rows.add(row(server + 3 * i, random, awkward));
      }
      twin.add(new StockServer(AFTER, rows));
      mixed.add(server == 1 ? twin.get(server) : new StockServer(BEFORE, rows));
    }
  }

  private static Schema schema(int generation) {
    Schema schema = new Schema();
    schema.setSchemaName("t");
    schema.setEnableColumnBasedNullHandling(true);
    schema.addField(new DimensionFieldSpec("id", DataType.INT, true));
    schema.addField(new DimensionFieldSpec("name", DataType.STRING, true));
    schema.addField(new MetricFieldSpec("amount", generation == 0 ? DataType.INT : DataType.LONG));
    for (String column : COLUMNS) {
      String type = column.split("_", 2)[generation];
      schema.addField(new DimensionFieldSpec(column, typeOf(type), !type.endsWith("s")));
    }
    if (generation == 1) {
      schema.addField(new DimensionFieldSpec("added", DataType.STRING, true, "none"));
    }
    return schema;
  }

  private static DataType typeOf(String name) {
    String single = name.replaceAll("s$", "").toUpperCase(Locale.ROOT);
    return single.equals("DECIMAL") ? DataType.BIG_DECIMAL : DataType.valueOf(single);
  }

  private static Map<String, Object> row(int id, Random random, boolean awkward) {
    Map<String, Object> row = new HashMap<>();
    row.put("id", id);
    row.put("name", "name" + random.nextInt(3));
    row.put("amount", random.nextInt(100));
    for (String column : COLUMNS) {
      if (!awkward || random.nextInt(8) > 0) {
        row.put(
            column,
            BEFORE.getFieldSpecFor(column).isSingleValueField()
                ? value(column, random, awkward)
                : new Object[] {value(column, random, awkward), value(column, random, awkward)});
      }
    }
    return row;
  }

  private static Object value(String column, Random random, boolean awkward) {
    int small = random.nextInt(16) - 4;
    if (column.startsWith("float") || column.startsWith("double")) {
      return small / 10.0;
    }
    if (column.startsWith("long")) {
      return awkward && column.endsWith("double") && small > 6 ? (1L << 55) + small : (long) small;
    }
    return column.startsWith("string") ? "text" + small : (Object) small;
  }

  /** A broker that ran through the change. */
  static void rememberChange() {
    TableSchemas.record(List.of());
    TableSchemas.record(List.of(BEFORE), name -> ColumnHistory.UNCHANGED);
    TableSchemas.record(List.of(AFTER));
  }

  /** A broker that started after a change that no controller recorded. */
  static void forgetChange() {
    TableSchemas.record(List.of());
    TableSchemas.record(List.of(AFTER));
  }

  List<byte[]> mixed(String sql) throws IOException {
    return ask(mixed, sql);
  }

  List<byte[]> twin(String sql) throws IOException {
    return ask(twin, sql);
  }

  private static List<byte[]> ask(List<StockServer> servers, String sql) throws IOException {
    List<byte[]> responses = new ArrayList<>();
    for (StockServer server : servers) {
      responses.add(server.answer(sql, AFTER));
    }
    return responses;
  }
}
