package io.pinotext.it.sandbox;

import static io.pinotext.sandbox.Role.SERVER_1;
import static io.pinotext.sandbox.Role.SERVER_2;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinotext.it.SharedSandbox;
import io.pinotext.sandbox.Answer;
import io.pinotext.sandbox.Role;
import io.pinotext.sandbox.Sandbox;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.testng.SkipException;
import org.testng.annotations.Test;

/** Multi-stage queries on a changed table, against its rebuilt twin. Needs a complete Pinot. */
public class MultiStageDriftIT {
  private static final String DRIFTED = "stagesDrifted";
  private static final String TWIN = "stagesTwin";

  private static final List<String> QUERIES =
      List.of(
          "SELECT * FROM $t ORDER BY id LIMIT 1000",
          "SELECT n, COUNT(*) FROM $t GROUP BY n ORDER BY n LIMIT 1000",
          "SELECT rawN, SUM(price) FROM $t GROUP BY rawN HAVING COUNT(*) > 1 ORDER BY rawN",
          "SELECT COUNT(*) FROM $t WHERE n < 4000000000",
          "SELECT COUNT(*) FROM $t WHERE rawN IN (3, 5000000003)",
          "SELECT COUNT(*) FROM $t WHERE n IS NULL",
          "SELECT COUNT(*) FROM $t WHERE ratio = 0.1",
          "SELECT DISTINCT ratio FROM $t ORDER BY ratio",
          "SELECT COUNT(DISTINCT n), MIN(n), MAX(n), SUM(rawN), MODE(rawN) FROM $t",
          "SELECT DISTINCTCOUNTHLL(n), DISTINCTCOUNT(code), PERCENTILE(ratio, 50) FROM $t",
          "SELECT code, id FROM $t ORDER BY code DESC, id LIMIT 7",
          "SELECT COUNT(*) FROM $t WHERE code > '5'",
          "SELECT id, n FROM $t ORDER BY n DESC, id LIMIT 5",
          "SELECT price, COUNT(*) FROM $t WHERE price > 2.5 GROUP BY price ORDER BY price",
          "SELECT seen FROM $t WHERE seen > '2023-11-14 22:13:20.050' ORDER BY seen LIMIT 5",
          "SELECT ARRAY_TO_MV(tags), COUNT(*) FROM $t GROUP BY ARRAY_TO_MV(tags) ORDER BY 1",
          "SELECT added, COUNT(*), COUNT(added) FROM $t GROUP BY added ORDER BY added",
          "SELECT COUNT(*) FROM $t WHERE added IS NULL",
          "SELECT a.n, COUNT(*) FROM $t a JOIN $t b ON a.n = b.rawN GROUP BY a.n ORDER BY a.n",
          "SELECT COUNT(*) FROM $t WHERE n IN (SELECT rawN FROM $t WHERE id > 70)",
          "SELECT COUNT(*) FROM $t WHERE code IN (SELECT code FROM $t WHERE id = 12)",
          "SELECT id, SUM(rawN) OVER (PARTITION BY code ORDER BY id) FROM $t ORDER BY id LIMIT 1000",
          "SELECT * FROM (SELECT n FROM $t UNION SELECT rawN FROM $t) ORDER BY n");

  @Test
  public void answersEqualTheTwins() {
    Sandbox sandbox = completePinot();
    for (String table : List.of(DRIFTED, TWIN)) {
      boolean rebuilt = table.equals(TWIN);
      sandbox.controller().addSchema(schema(table, rebuilt));
      sandbox.controller().addTable(config(table));
      upload(sandbox, table, rebuilt, 0, SERVER_1);
      upload(sandbox, table, rebuilt, 1, SERVER_2);
      sandbox.controller().updateSchema(schema(table, true));
      upload(sandbox, table, true, 2, SERVER_2);
    }
    assertThat(
            sandbox
                .server(SERVER_1)
                .shape(DRIFTED + "_OFFLINE", "part0", "n")
                .metadata()
                .at("/fieldSpec/dataType")
                .asText())
        .isEqualTo("INT");

    List<String> differences = new ArrayList<>();
    for (String options :
        List.of("", "SET enableNullHandling = true; ", "SET usePhysicalOptimizer = true; ")) {
      for (String query : QUERIES) {
        String sql = "SET useMultistageEngine = true; " + options + query;
        Answer twin = sandbox.broker().query(sql.replace("$t", TWIN));
        Answer drifted = sandbox.broker().query(sql.replace("$t", DRIFTED));
        if (!twin.complete() || !outcome(drifted).equals(outcome(twin))) {
          differences.add(
              "%n%s%n  gave %s%n  twin %s".formatted(sql, outcome(drifted), outcome(twin)));
        }
      }
    }
    assertThat(differences).isEmpty();

    String join =
        "SET useMultistageEngine = true; SELECT MAX(a.n), COUNT(a.added), MAX(b.rawN) FROM %s a JOIN %s b ON a.id = b.id WHERE a.added <> 'a0'";
    Answer mixed = sandbox.broker().query(join.formatted(DRIFTED, TWIN));
    assertThat(mixed.json().at("/traceInfo/resolvedColumns").asText())
        .isEqualTo(DRIFTED + ".added," + DRIFTED + ".n");
    assertThat(mixed.json().get("stageStats").findValuesAsText("table"))
        .containsOnly(DRIFTED, TWIN);
    assertThat(sandbox.broker().query(join.formatted(TWIN, TWIN)).json().get("traceInfo"))
        .isEmpty();
  }

  @Test
  public void keysMeetAlthoughTheirPartitionsDiffer() {
    Sandbox sandbox = completePinot();
    String table = "stagesPartitioned";
    String schema =
        "{\"schemaName\": \""
            + table
            + "\", \"dimensionFieldSpecs\": [{\"name\": \"k\", \"dataType\": \"%s\"}]}";
    String config =
        """
        {"tableName": "%s", "tableType": "OFFLINE", "tenants": {}, "metadata": {},
         "segmentsConfig": {"replication": "2"},
         "tableIndexConfig": {"segmentPartitionConfig":
           {"columnPartitionMap": {"k": {"functionName": "Murmur", "numPartitions": 2}}}}}
        """
            .formatted(table);
    sandbox.controller().addSchema(schema.formatted("INT"));
    sandbox.controller().addTable(config);
    int keys = 6;
    for (String type : List.of("INT", "DOUBLE")) {
      sandbox.controller().updateSchema(schema.formatted(type));
      for (int key = 0; key < keys; key++) {
        Path segment =
            sandbox.buildSegment(
                schema.formatted(type), config, type + key, List.of(Map.of("k", key)));
        sandbox.controller().upload(table + "_OFFLINE", segment);
      }
    }
    sandbox.broker().awaitValue("SELECT COUNT(*) FROM " + table, 2 * keys);

    String hint =
        " /*+ tableOptions(partition_key = 'k', partition_function = 'Murmur', partition_size = '2') */ ";
    String plain = "SELECT COUNT(*) FROM $t a JOIN $t b ON a.k = b.k";
    for (String sql :
        List.of(
            "SET inferPartitionHint = true; " + plain,
            "SET usePhysicalOptimizer = true; " + plain,
            plain.replace("$t ", "$t" + hint),
            plain
                .replace("$t ", "$t" + hint)
                .replace(
                    "SELECT", "SELECT /*+ joinOptions('is_colocated_by_join_keys' = 'true') */"))) {
      Answer answer =
          sandbox.broker().query("SET useMultistageEngine = true; " + sql.replace("$t", table));
      assertThat(answer.value()).as(sql).isEqualTo(4L * keys);
    }
    sandbox.controller().dropTable(table);
  }

  private static Sandbox completePinot() {
    if (!SharedSandbox.onPinotHome()) {
      throw new SkipException("The multi-stage engine needs -Dpinot.home");
    }
    return SharedSandbox.get();
  }

  private static String outcome(Answer answer) {
    return answer.complete()
        ? answer.columnTypes() + " " + answer.rows()
        : answer.errors().toString();
  }

  private static void upload(
      Sandbox sandbox, String table, boolean changed, int part, Role server) {
    List<Map<String, Object>> rows = new ArrayList<>();
    for (int id = part * 30; id < part * 30 + 30; id++) {
      rows.add(row(id, part == 2));
    }
    String name = "part" + part;
    sandbox
        .controller()
        .upload(
            table + "_OFFLINE",
            sandbox.buildSegment(schema(table, changed), config(table), name, rows));
    sandbox.controller().place(table + "_OFFLINE", name, server);
  }

  /** Only a row written after the change has values that need the new schema. */
  private static Map<String, Object> row(int id, boolean afterChange) {
    long wide = afterChange && id % 2 == 0 ? 5_000_000_000L : 0;
    Map<String, Object> row = new HashMap<>();
    row.put("id", id);
    row.put("n", id % 11 == 0 ? null : wide + id % 7);
    row.put("rawN", wide + id % 5);
    row.put("ratio", id % 4 / 10.0);
    row.put("code", id % 13);
    row.put("price", afterChange ? new BigDecimal(id % 6 + ".5") : id % 6);
    row.put("seen", Orders.TIME + id);
    row.put("tags", afterChange ? List.of("t" + id % 3, "new") : "t" + id % 3);
    if (afterChange) {
      row.put("added", "a" + id % 2);
    }
    return row;
  }

  private static String schema(String table, boolean changed) {
    String template =
        """
        {"schemaName": "%s", "dimensionFieldSpecs": [
          {"name": "id", "dataType": "INT"},
          {"name": "n", "dataType": "%s"},
          {"name": "rawN", "dataType": "%2$s"},
          {"name": "ratio", "dataType": "%s"},
          {"name": "code", "dataType": "%s"},
          {"name": "price", "dataType": "%s"},
          {"name": "seen", "dataType": "%s"},
          {"name": "tags", "dataType": "STRING", "singleValueField": %b}%s]}
        """;
    String added = ", {\"name\": \"added\", \"dataType\": \"STRING\"}";
    return changed
        ? template.formatted(
            table, "LONG", "DOUBLE", "STRING", "BIG_DECIMAL", "TIMESTAMP", false, added)
        : template.formatted(table, "INT", "FLOAT", "INT", "LONG", "LONG", true, "");
  }

  private static String config(String table) {
    return """
        {"tableName": "%s", "tableType": "OFFLINE", "tenants": {}, "metadata": {},
         "segmentsConfig": {"replication": "1"},
         "tableIndexConfig": {"nullHandlingEnabled": true, "noDictionaryColumns": ["rawN"],
           "invertedIndexColumns": ["n", "code"]}}
        """
        .formatted(table);
  }
}
