package io.pinotext.it.drift;

import static io.pinotext.sandbox.Role.BROKER;
import static io.pinotext.sandbox.Role.SERVER_1;
import static io.pinotext.sandbox.Role.SERVER_2;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.pinotext.it.SharedSandbox;
import io.pinotext.sandbox.Answer;
import io.pinotext.sandbox.ControllerClient;
import io.pinotext.sandbox.Sandbox;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import org.testng.annotations.AfterClass;
import org.testng.annotations.BeforeClass;
import org.testng.annotations.Test;

/**
 * A cluster whose second server lacks the agent. To spare another start, it is also the one with
 * healing on, behind Basic auth and TLS. The tests that restart the broker sort last by name.
 */
public class PartlyUpgradedClusterIT {
  private static final String TOKEN =
      Base64.getEncoder().encodeToString("operator:sesame".getBytes(UTF_8));
  private static final String HANDLER = "pinot.broker.request.handler.type";
  private static final List<String> SHOWN_IN_RESPONSES =
      List.of(
          "SELECT id, quantity, price, code, tags, ts FROM %s ORDER BY id LIMIT 200",
          Orders.NULLS + "SELECT id, quantity FROM %s ORDER BY quantity DESC, id LIMIT 70",
          "SELECT DISTINCT price FROM %s ORDER BY price LIMIT 100",
          "SELECT code, COUNT(*) FROM %s WHERE price = 0.1 GROUP BY code ORDER BY code LIMIT 100",
          "SELECT DISTINCTCOUNT(code), MODE(quantity) FROM %s");

  private Sandbox sandbox;

  /** Its old segments are on the server without the agent. */
  private Orders orders;

  @BeforeClass
  public void start() {
    sandbox =
        SharedSandbox.builder()
            .agent(SERVER_2, false)
            .tls()
            .basicAuth("operator", "sesame")
            .config(BROKER, "pinot.ext.healing.enabled", "true")
            .config(BROKER, "pinot.ext.healing.interval.seconds", "1")
            .config(BROKER, "pinot.ext.healing.delay.seconds", "1")
            .config(BROKER, "pinot.ext.healing.auth.token", TOKEN)
            .start();
    orders = Orders.create(sandbox, "orders", SERVER_2, SERVER_2).change(SERVER_1, SERVER_1);
  }

  @AfterClass(alwaysRun = true)
  public void stop() {
    if (sandbox != null) {
      sandbox.close();
    }
  }

  @Test
  public void aBrokerMergesWhatResponsesShowAndNamesWhatItCannot() {
    sandbox.node(BROKER).reset();
    orders.assertAnswersAsTwin(SHOWN_IN_RESPONSES);

    Answer refused = orders.query("SELECT id, code FROM %s ORDER BY code, id LIMIT 9");
    assertThat(refused.errors())
        .singleElement()
        .asString()
        .contains("old order of column code (INT to STRING)");
    assertThat(refused.json().has("resultTable")).isFalse();
    assertThat(sandbox.node(BROKER).metric("orders.schemaRefusedQueries")).isPositive();
  }

  @Test
  public void anOverridingPostRefreshesAServerWithoutTheAgent() {
    sandbox.node(BROKER).reset();
    Orders posted = Orders.create(sandbox, "posted", SERVER_2, SERVER_2);
    sandbox.controller().post("/schemas?override=true&force=true", posted.newSchema()).ok();
    await()
        .atMost(Duration.ofSeconds(10))
        .until(() -> posted.answersAsTwin("SELECT * FROM %s WHERE id < 60 ORDER BY id LIMIT 100"));
  }

  private static String eventSchema(String weightType, String moreColumns) {
    return """
        {"schemaName": "events",
         "dimensionFieldSpecs": [{"name": "id", "dataType": "INT"}, {"name": "weight", "dataType": "%s"} %s],
         "dateTimeFieldSpecs": [{"name": "ts", "dataType": "LONG",
           "format": "1:MILLISECONDS:EPOCH", "granularity": "1:DAYS"}]}
        """
        .formatted(weightType, moreColumns);
  }

  private String eventTable(String transforms) {
    return """
        {"tableName": "events", "tableType": "REALTIME", "tenants": {"server": "%s"}, "metadata": {},
         "segmentsConfig": {"timeColumnName": "ts", "replication": "1"},
         "tableIndexConfig": {"streamConfigs": %s},
         "ingestionConfig": {"transformConfigs": [%s]}}
        """
        .formatted(SERVER_1.tenant(), sandbox.kafka().streamConfigs("events"), transforms);
  }

  private void ingest(int id) {
    sandbox
        .kafka()
        .send(
            "events", List.of("{\"id\": %d, \"weight\": 7, \"ts\": 1700000000000}".formatted(id)));
    sandbox.broker().awaitValue("SELECT COUNT(*) FROM events", id);
  }

  /** Keeps a query running for a few of the healer's rounds, through which the check must hold. */
  private void staysTrueUnder(String sql, Runnable check) {
    await()
        .during(Duration.ofMillis(2200))
        .atMost(Duration.ofSeconds(10))
        .untilAsserted(
            () -> {
              sandbox.broker().query(sql).rows();
              check.run();
            });
  }

  @Test
  public void healingReloadsOnceOnlyTheImmutableSegmentsThatLackAColumn() {
    sandbox.node(BROKER).reset();
    ControllerClient controller = sandbox.controller();
    sandbox.kafka().createTopic("events", 1);
    controller.addSchema(eventSchema("INT", ""));
    controller.addTable(eventTable(""));
    ingest(1);
    List<String> committed = controller.consumingSegments("events");
    controller.forceCommit("events");
    ingest(2);
    List<String> consuming = controller.consumingSegments("events");
    controller.updateSchema(
        eventSchema("LONG", ", {\"name\": \"doubled\", \"dataType\": \"INT\"}"));
    controller.updateTable(
        eventTable("{\"columnName\": \"doubled\", \"transformFunction\": \"times(id, 2)\"}"));

    staysTrueUnder(
        "SELECT weight FROM events", () -> assertThat(Orders.reloads(sandbox, "events")).isEmpty());

    String sql = "SELECT doubled FROM events";
    assertThat(sandbox.broker().query(sql).json().at("/traceInfo/columnsAwaitingReload").asText())
        .isEqualTo("doubled");
    sandbox.broker().awaitValue(sql + " WHERE id = 1", 2);
    staysTrueUnder(sql, () -> assertThat(Orders.reloads(sandbox, "events")).isEqualTo(committed));
    assertThat(controller.consumingSegments("events")).isEqualTo(consuming);
    assertThat(sandbox.node(BROKER).log()).doesNotContain(TOKEN);
  }

  @Test
  public void streamingByGrpcMergesAndReports() {
    Orders reported = Orders.create(sandbox, "reported", SERVER_1, SERVER_1);
    sandbox.controller().updateSchema(reported.newSchema());
    sandbox.node(BROKER).agent(true).grpc().restart();

    for (String sql :
        List.of(
            "SELECT id, quantity, price, code, tags, ts FROM %s LIMIT 200",
            Orders.NULLS + "SELECT quantity FROM %s LIMIT 200")) {
      Answer answer = orders.query(sql);
      assertThat(answer.rows()).containsExactlyInAnyOrderElementsOf(orders.queryTwin(sql).rows());
      assertThat(answer.columnTypes()).isEqualTo(orders.queryTwin(sql).columnTypes());
    }
    // Only the controller's record tells this restarted broker that id has always been there.
    assertThat(orders.query(Orders.NULLS + "SELECT id, quantity FROM %s LIMIT 200").rows())
        .containsExactlyInAnyOrderElementsOf(
            orders.queryTwin(Orders.NULLS + "SELECT id, quantity FROM %s LIMIT 200").rows());
    assertThat(orders.query("SELECT code FROM %s WHERE code > '10'").errors().toString())
        .contains("may pick other rows");
    assertThat(
            reported
                .query("SELECT quantity FROM %s")
                .json()
                .at("/traceInfo/resolvedColumns")
                .asText())
        .isEqualTo("quantity");
  }

  @Test
  public void withoutTheAgentTheSameQueriesFail() {
    sandbox.node(BROKER).agent(false).config(HANDLER, "netty").restart();
    assertThat(SHOWN_IN_RESPONSES).noneMatch(orders::answersAsTwin);
    assertThat(Orders.QUERIES).noneMatch(orders::answersAsTwin);
  }
}
