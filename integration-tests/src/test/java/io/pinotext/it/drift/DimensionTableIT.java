package io.pinotext.it.drift;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.pinotext.it.SharedSandbox;
import io.pinotext.sandbox.Answer;
import io.pinotext.sandbox.ControllerClient;
import io.pinotext.sandbox.Sandbox;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.testng.annotations.BeforeClass;
import org.testng.annotations.Test;

/** LOOKUP into a dimension table whose schema has changed, against its rebuilt twin. */
public class DimensionTableIT {
  private static final String FACTS = "lookupFacts";

  private Sandbox sandbox;
  private ControllerClient controller;

  @BeforeClass
  public void startSandbox() {
    sandbox = SharedSandbox.get();
    controller = sandbox.controller();
  }

  private static String schema(String table, String key, String ratio, String code, String more) {
    return """
        {"schemaName": "%s", "primaryKeyColumns": ["k"], "dimensionFieldSpecs": [
          {"name": "k", "dataType": "%s"},
          {"name": "ratio", "dataType": "%s"},
          {"name": "code", "dataType": "%s"},
          {"name": "tags", "dataType": "STRING"%s}]}
        """
        .formatted(table, key, ratio, code, more);
  }

  private static String before(String table) {
    return schema(table, "INT", "FLOAT", "INT", "");
  }

  private static String after(String table, String ratio) {
    String more =
        ", \"singleValueField\": false},"
            + " {\"name\": \"added\", \"dataType\": \"INT\", \"defaultNullValue\": 7";
    return schema(table, "LONG", ratio, "STRING", more);
  }

  private static String config(String table, boolean dimension, boolean onDisk) {
    return """
        {"tableName": "%s", "tableType": "OFFLINE", "tenants": {}, "metadata": {},
         "isDimTable": %b, "dimensionTableConfig": {"disablePreload": %b},
         "segmentsConfig": {"replication": "1"}, "tableIndexConfig": {},
         "ingestionConfig": {"batchIngestionConfig": {"segmentIngestionType": "REFRESH"}}}
        """
        .formatted(table, dimension, onDisk);
  }

  private void upload(String schema, String config, String table, String name, long... keys) {
    List<Map<String, Object>> rows = new ArrayList<>();
    for (long key : keys) {
      Map<String, Object> row =
          new HashMap<>(Map.of("k", key, "ratio", key / 10.0, "tags", "t" + key));
      row.put("code", key == 2 ? null : key % 100);
      rows.add(row);
    }
    controller.upload(table + "_OFFLINE", sandbox.buildSegment(schema, config, name, rows));
    controller.awaitServing(table + "_OFFLINE");
  }

  private void create(String table, String schema, String config, long... keys) {
    controller.addSchema(schema);
    controller.addTable(config);
    upload(schema, config, table, "first", keys);
  }

  private static String lookUp(String table, String... columns) {
    return Arrays.stream(columns)
        .map(column -> "LOOKUP('%s', '%s', 'k', k)".formatted(table, column))
        .collect(joining(", ", "SELECT ", " FROM " + FACTS + " ORDER BY k"));
  }

  @Test
  public void lookupAnswersAsTheTwin() {
    long wide = 5_000_000_003L;
    String[] columns = {"ratio", "code", "tags", "added"};
    create(FACTS, after(FACTS, "DOUBLE"), config(FACTS, false, false), 1, 2, 4, wide);
    String twin = "lookupTwin";
    create(twin, after(twin, "DOUBLE"), config(twin, true, false), 1, 2, 3, wide);
    sandbox.broker().awaitValue("SELECT COUNT(*) FROM " + FACTS, 4);
    Answer expected = sandbox.broker().query(lookUp(twin, columns));
    assertThat(expected.rows().get(0)).containsExactly(0.1, "1", List.of("t1"), 7L);

    for (boolean onDisk : new boolean[] {false, true}) {
      String table = onDisk ? "lookupOnDisk" : "lookupOnHeap";
      String config = config(table, true, onDisk);
      create(table, before(table), config, 1, 2, 3);
      assertThat(sandbox.broker().query(lookUp(table, "code")).rows().get(0)).containsExactly(1L);

      controller.updateSchema(after(table, "DOUBLE"));
      sandbox
          .broker()
          .awaitRows(lookUp(table, columns) + " LIMIT 3", expected.rows().subList(0, 3));
      upload(after(table, "DOUBLE"), config, table, "second", wide);
      sandbox.broker().awaitRows(lookUp(table, columns), expected.rows());
      assertThat(sandbox.broker().query(lookUp(table, columns)).columnTypes())
          .isEqualTo(expected.columnTypes());
      assertJoinsAs(twin, table);

      controller.updateSchema(after(table, "LONG"));
      await()
          .untilAsserted(
              () ->
                  assertThat(sandbox.broker().query(lookUp(table, "ratio")).errors().toString())
                      .contains("Cannot read column 'ratio' as LONG"));
      assertThat(sandbox.broker().query(lookUp(table, "code")).rows())
          .isEqualTo(sandbox.broker().query(lookUp(twin, "code")).rows());
      controller.dropTable(table);
    }
    controller.dropTable(twin);
    controller.dropTable(FACTS);
  }

  /** The multi-stage engine needs a complete Pinot. */
  private void assertJoinsAs(String twin, String table) {
    String join =
        "SET useMultistageEngine = true; SELECT /*+ joinOptions(join_strategy = 'lookup') */"
            + " f.k, d.ratio, d.code, d.added FROM %s f JOIN %s d ON f.k = d.k ORDER BY f.k";
    if (SharedSandbox.onPinotHome()) {
      assertThat(sandbox.broker().query(join.formatted(FACTS, table)).rows())
          .hasSize(3)
          .isEqualTo(sandbox.broker().query(join.formatted(FACTS, twin)).rows());
    }
  }
}
