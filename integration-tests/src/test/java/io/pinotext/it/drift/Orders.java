package io.pinotext.it.drift;

import static org.assertj.core.api.Assertions.assertThat;

import io.pinotext.sandbox.Answer;
import io.pinotext.sandbox.Role;
import io.pinotext.sandbox.Sandbox;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.pinot.spi.utils.JsonUtils;

/**
 * A table of 120 rows, one a day, whose schema changes after the first 60, and its twin, which has
 * had the new schema from the start.
 */
final class Orders {
  static final int OLD_ROWS = 60;
  static final int ROWS = 120;
  static final String NULLS = "SET enableNullHandling = true; ";

  private static final String TWIN = "orders_twin";
  private static final int SEGMENT_ROWS = 30;

  /** Every query shape, over every changed column. The table's name goes in at {@code %s}. */
  static final List<String> QUERIES =
      List.of(
          "SELECT * FROM %s ORDER BY id LIMIT 200",
          NULLS + "SELECT * FROM %s ORDER BY id LIMIT 200",
          "SELECT id, quantity FROM %s ORDER BY quantity DESC, id LIMIT 70",
          "SELECT id, code FROM %s ORDER BY code, id LIMIT 9",
          "SELECT DISTINCT price FROM %s ORDER BY price LIMIT 100",
          "SELECT quantity, COUNT(*) FROM %s GROUP BY quantity HAVING COUNT(*) > 1 ORDER BY quantity LIMIT 100",
          "SELECT tags, code, COUNT(*) FROM %s GROUP BY tags, code ORDER BY tags, code LIMIT 500",
          "SELECT COUNT(*) FROM %s WHERE quantity < 3000000000 AND price = 0.1",
          "SELECT COUNT(*) FROM %s WHERE code > '10'",
          "SELECT COUNT(*) FROM %s WHERE region IS NULL",
          NULLS + "SELECT COUNT(region), MIN(quantity) FROM %s",
          "SELECT DISTINCTCOUNT(code), DISTINCTCOUNTHLL(shop), MODE(quantity), MAX(price) FROM %s",
          "SELECT id FROM %s WHERE shop = 1.0 ORDER BY id LIMIT 100",
          "SELECT id FROM %s WHERE shop IN (0, 3) ORDER BY id LIMIT 100",
          "SELECT id, ts FROM %s WHERE ts >= '"
              + new Timestamp(time(20))
              + "' AND ts < '"
              + new Timestamp(time(70))
              + "' ORDER BY id LIMIT 100");

  private final Sandbox sandbox;
  final String name;

  private Orders(Sandbox sandbox, String name) {
    this.sandbox = sandbox;
    this.name = name;
  }

  /** An offline table under the old schema, with its two old segments on these servers. */
  static Orders create(Sandbox sandbox, String name, Role first, Role second) {
    if (sandbox.controller().get("/schemas/" + TWIN).status() != 200) {
      createTwin(sandbox);
    }
    Orders orders = new Orders(sandbox, name);
    sandbox.controller().addSchema(orders.oldSchema());
    sandbox.controller().addTable(orders.offlineTable());
    orders.push(orders.oldSchema(), 0, first);
    orders.push(orders.oldSchema(), SEGMENT_ROWS, second);
    return orders;
  }

  private static void createTwin(Sandbox sandbox) {
    Orders twin = new Orders(sandbox, TWIN);
    String table = twin.table("OFFLINE", "", "");
    sandbox.controller().addSchema(twin.newSchema());
    sandbox.controller().addTable(table);
    sandbox
        .controller()
        .upload(
            TWIN + "_OFFLINE", sandbox.buildSegment(twin.newSchema(), table, "all", rows(0, ROWS)));
  }

  /** Changes the schema, and adds the new rows as two segments on these servers. */
  Orders change(Role first, Role second) {
    sandbox.controller().updateSchema(newSchema());
    push(newSchema(), OLD_ROWS, first);
    push(newSchema(), OLD_ROWS + SEGMENT_ROWS, second);
    return this;
  }

  private void push(String schema, int from, Role server) {
    String segment = "from" + from;
    sandbox
        .controller()
        .upload(
            name + "_OFFLINE",
            sandbox.buildSegment(schema, offlineTable(), segment, rows(from, from + SEGMENT_ROWS)));
    sandbox.controller().place(name + "_OFFLINE", segment, server);
  }

  String oldSchema() {
    return schema("INT", "FLOAT", "INT", "INT", "\"INT\"", "LONG", "");
  }

  String newSchema() {
    return schema(
        "LONG",
        "DOUBLE",
        "STRING",
        "DOUBLE",
        "\"LONG\", \"singleValueField\": false",
        "TIMESTAMP",
        ", {\"name\": \"region\", \"dataType\": \"STRING\"}");
  }

  private String schema(Object... types) {
    return ("""
        {"schemaName": "%s",
         "dimensionFieldSpecs": [
           {"name": "id", "dataType": "INT"},
           {"name": "quantity", "dataType": "%%1$s"},
           {"name": "price", "dataType": "%%2$s"},
           {"name": "code", "dataType": "%%3$s"},
           {"name": "shop", "dataType": "%%4$s"},
           {"name": "tags", "dataType": %%5$s} %%7$s],
         "dateTimeFieldSpecs": [{"name": "ts", "dataType": "%%6$s",
           "format": "1:MILLISECONDS:EPOCH", "granularity": "1:DAYS"}]}
        """)
        .formatted(name)
        .formatted(types);
  }

  /** Partitioned by shop, of which a segment holds one, and pruned by the broker. */
  private String offlineTable() {
    return table(
        "OFFLINE",
        """
        , "segmentPartitionConfig":
            {"columnPartitionMap": {"shop": {"functionName": "Murmur", "numPartitions": 101}}}
        """,
        ", \"routing\": {\"segmentPrunerTypes\": [\"partition\", \"time\"]}");
  }

  String realtimeTable() {
    return table("REALTIME", ", \"streamConfigs\": " + sandbox.kafka().streamConfigs(name), "");
  }

  private String table(String type, String moreIndexConfig, String more) {
    return """
        {"tableName": "%s", "tableType": "%s", "tenants": {}, "metadata": {},
         "segmentsConfig": {"timeColumnName": "ts", "replication": "1"},
         "tableIndexConfig": {"nullHandlingEnabled": true, "invertedIndexColumns": ["quantity"] %s}
         %s}
        """
        .formatted(name, type, moreIndexConfig, more);
  }

  private static long time(int id) {
    return 1_700_000_000_000L + id * 86_400_000L;
  }

  private static List<Map<String, Object>> rows(int from, int to) {
    return IntStream.range(from, to).mapToObj(Orders::row).toList();
  }

  private static Map<String, Object> row(int id) {
    boolean old = id < OLD_ROWS;
    Map<String, Object> row = new HashMap<>();
    row.put("id", id);
    row.put("ts", time(id));
    row.put("shop", id / SEGMENT_ROWS);
    row.put("price", id % 7 / 10.0);
    row.put("code", id % 13);
    row.put("tags", old ? (Object) (id % 3) : List.of(id % 3, 5));
    if (id % 11 != 0) {
      row.put("quantity", old || id % 2 == 0 ? id % 5 : 5_000_000_000L + id % 4);
    }
    if (!old) {
      row.put("region", "region" + id % 2);
    }
    return row;
  }

  void send(int from, int to) {
    List<String> messages = new ArrayList<>();
    try {
      for (Map<String, Object> row : rows(from, to)) {
        messages.add(JsonUtils.objectToString(row));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    sandbox.kafka().send(name, messages);
  }

  Answer query(String sql) {
    return sandbox.broker().query(sql.formatted(name));
  }

  Answer queryTwin(String sql) {
    return sandbox.broker().query(sql.formatted(TWIN));
  }

  /** The column names and types, then the rows; or else the errors. */
  static List<?> content(Answer answer) {
    return answer.complete()
        ? List.of(answer.columnNames(), answer.columnTypes(), answer.rows())
        : answer.errors();
  }

  boolean answersAsTwin(String sql) {
    Answer twin = queryTwin(sql);
    assertThat(twin.rows()).as(sql).isNotEmpty();
    return content(query(sql)).equals(content(twin));
  }

  void assertAnswersAsTwin(List<String> queries) {
    assertThat(queries)
        .allSatisfy(
            sql -> {
              Answer twin = queryTwin(sql);
              assertThat(twin.rows()).as(sql).isNotEmpty();
              assertThat((Object) content(query(sql))).as(sql).isEqualTo(content(twin));
            });
  }

  /** The segment named by each reload that the controller has been asked for. */
  static List<String> reloads(Sandbox sandbox, String table) {
    return sandbox
        .controller()
        .get("/table/" + table + "/jobs?jobTypes=RELOAD_SEGMENT")
        .ok()
        .json()
        .valueStream()
        .map(job -> job.path("segmentName").asText())
        .toList();
  }
}
