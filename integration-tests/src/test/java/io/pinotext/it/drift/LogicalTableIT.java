package io.pinotext.it.drift;

import static org.assertj.core.api.Assertions.assertThat;

import io.pinotext.it.SharedSandbox;
import io.pinotext.sandbox.ControllerClient;
import io.pinotext.sandbox.Role;
import io.pinotext.sandbox.Sandbox;
import java.util.List;
import java.util.Map;
import org.testng.SkipException;
import org.testng.annotations.Test;

/** A logical table over two tables whose column was widened. Needs a complete Pinot's servers. */
public class LogicalTableIT {
  private static String schema(String table, String type) {
    return """
        {"schemaName": "%s", "dimensionFieldSpecs": [{"name": "n", "dataType": "%s"}]}
        """
        .formatted(table, type);
  }

  @Test
  public void answersInTheNewType() {
    if (!SharedSandbox.onPinotHome()) {
      throw new SkipException("Logical tables need -Dpinot.home");
    }
    Sandbox sandbox = SharedSandbox.get();
    ControllerClient controller = sandbox.controller();
    List<String> tables = List.of("logicalEast", "logicalWest");
    for (String table : tables) {
      String config =
          """
          {"tableName": "%s", "tableType": "OFFLINE", "tenants": {}, "metadata": {},
           "segmentsConfig": {"replication": "1"}, "tableIndexConfig": {}}
          """
              .formatted(table);
      controller.addSchema(schema(table, "INT"));
      controller.addTable(config);
      for (String type : List.of("INT", "LONG")) {
        controller.updateSchema(schema(table, type));
        List<Map<String, Object>> rows =
            List.of(Map.of("n", 7), Map.of("n", type.equals("INT") ? 8 : 5_000_000_000L));
        controller.upload(
            table + "_OFFLINE", sandbox.buildSegment(schema(table, type), config, type, rows));
        controller.place(table + "_OFFLINE", type, Role.SERVER_1);
      }
    }
    controller.addSchema(schema("logicalAll", "LONG"));
    controller
        .post(
            "/logicalTables",
            """
            {"tableName": "logicalAll", "brokerTenant": "DefaultTenant",
             "refOfflineTableName": "logicalEast_OFFLINE",
             "physicalTableConfigMap": {"logicalEast_OFFLINE": {}, "logicalWest_OFFLINE": {}}}
            """)
        .ok();

    String sql = "SELECT n, COUNT(*) FROM logicalAll WHERE n < 6000000000 GROUP BY n ORDER BY n";
    List<List<Object>> rows = List.of(List.of(7, 4), List.of(8, 2), List.of(5_000_000_000L, 2));
    sandbox.broker().awaitRows(sql, rows);
    sandbox.broker().awaitRows("SET useMultistageEngine = true; " + sql, rows);
    assertThat(sandbox.broker().query(sql).json().at("/traceInfo/resolvedColumns").asText())
        .isEqualTo("n");
    controller.delete("/logicalTables/logicalAll").ok();
    tables.forEach(controller::dropTable);
  }
}
