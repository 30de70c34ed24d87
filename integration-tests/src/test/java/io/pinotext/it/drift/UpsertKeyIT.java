package io.pinotext.it.drift;

import static org.assertj.core.api.Assertions.assertThat;

import io.pinotext.it.SharedSandbox;
import io.pinotext.sandbox.ControllerClient;
import io.pinotext.sandbox.Reply;
import io.pinotext.sandbox.Sandbox;
import java.util.List;
import org.testng.annotations.Test;

public class UpsertKeyIT {
  private static String schema(String keyType, String versionType, String amountType) {
    return """
        {"schemaName": "guarded_keys", "primaryKeyColumns": ["id"],
         "dimensionFieldSpecs": [
           {"name": "id", "dataType": "%s"},
           {"name": "version", "dataType": "%s"},
           {"name": "amount", "dataType": "%s"}],
         "dateTimeFieldSpecs": [{"name": "ts", "dataType": "LONG",
           "format": "1:MILLISECONDS:EPOCH", "granularity": "1:DAYS"}]}
        """
        .formatted(keyType, versionType, amountType);
  }

  private static String row(int id, int version, long amount) {
    return "{\"id\": %d, \"version\": %d, \"amount\": %d, \"ts\": 1700000000000}"
        .formatted(id, version, amount);
  }

  @Test
  public void everyRouteRefusesAChangedKeyAndOtherColumnsStillWiden() {
    Sandbox sandbox = SharedSandbox.get();
    ControllerClient controller = sandbox.controller();
    String table =
        """
        {"tableName": "guarded_keys", "tableType": "REALTIME", "tenants": {}, "metadata": {},
         "segmentsConfig": {"timeColumnName": "ts", "replication": "1"},
         "tableIndexConfig": {"streamConfigs": %s},
         "routing": {"instanceSelectorType": "strictReplicaGroup"},
         "upsertConfig": {"mode": "FULL", "comparisonColumns": ["version"]}}
        """
            .formatted(sandbox.kafka().streamConfigs("guarded_keys"));
    sandbox.kafka().createTopic("guarded_keys", 1);
    controller.addSchema(schema("INT", "INT", "INT"));
    controller.addTable(table);
    sandbox.kafka().send("guarded_keys", List.of(row(1, 1, 10), row(2, 1, 20)));
    sandbox.broker().awaitValue("SELECT COUNT(*) FROM guarded_keys", 2);

    String stored = controller.get("/schemas/guarded_keys").ok().body();
    for (String changed : List.of(schema("LONG", "INT", "INT"), schema("INT", "LONG", "INT"))) {
      String configs =
          "{\"tableName\": \"guarded_keys\", \"schema\": %s, \"realtime\": %s}"
              .formatted(changed, table);
      for (Reply reply :
          List.of(
              controller.put("/schemas/guarded_keys?force=true", changed),
              controller.post("/schemas?override=true&force=true", changed),
              controller.put("/tableConfigs/guarded_keys?forceTableSchemaUpdate=true", configs))) {
        assertThat(reply.status()).as(reply.body()).isEqualTo(400);
        assertThat(reply.body()).contains("from INT to LONG in upsert table guarded_keys_REALTIME");
      }
    }
    assertThat(controller.get("/schemas/guarded_keys").ok().body()).isEqualTo(stored);

    controller.updateSchema(schema("INT", "INT", "LONG"));
    controller.forceCommit("guarded_keys");
    sandbox.kafka().send("guarded_keys", List.of(row(1, 2, 5_000_000_000L)));
    sandbox
        .broker()
        .awaitRows(
            "SELECT id, amount FROM guarded_keys WHERE amount < 6000000000 ORDER BY amount",
            List.of(List.of(2, 20), List.of(1, 5_000_000_000L)));
    controller.dropTable("guarded_keys");
  }
}
