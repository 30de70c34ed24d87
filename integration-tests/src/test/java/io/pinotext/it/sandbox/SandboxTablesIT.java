package io.pinotext.it.sandbox;

import static io.pinotext.sandbox.Role.BROKER;
import static io.pinotext.sandbox.Role.SERVER_1;
import static io.pinotext.sandbox.Role.SERVER_2;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinotext.it.SharedSandbox;
import io.pinotext.sandbox.Answer;
import io.pinotext.sandbox.ColumnShape;
import io.pinotext.sandbox.ControllerClient;
import io.pinotext.sandbox.Sandbox;
import java.util.List;
import org.testng.annotations.BeforeClass;
import org.testng.annotations.Test;

/** Ordinary tables behave on the sandbox as they do on any Pinot. */
public class SandboxTablesIT {
  private Sandbox sandbox;
  private ControllerClient controller;

  @BeforeClass
  public void connect() {
    sandbox = SharedSandbox.get();
    controller = sandbox.controller();
  }

  @Test
  public void offlineSegmentsAreMovedRefreshedReloadedAndDropped() {
    Orders orders = new Orders(sandbox, "sandboxOffline");
    String table = "sandboxOffline_OFFLINE";
    orders.add(orders.offline(""));
    controller.upload(table, orders.segment("a", 4));
    controller.upload(table, orders.segment("b", 2));
    controller.place(table, "a", SERVER_2);
    controller.place(table, "b", SERVER_2);
    assertThat(sandbox.server(SERVER_2).segments(table)).containsExactly("a", "b");
    orders.awaitCount(6);

    controller.upload(table, orders.segment("b", 3));
    orders.awaitCount(7);

    assertThat(sandbox.server(SERVER_2).shape(table, "a", "city").invertedIndex()).isFalse();
    controller.updateTable(orders.offline("\"invertedIndexColumns\": [\"city\"]"));
    controller.reload(table);
    ColumnShape city = sandbox.server(SERVER_2).shape(table, "a", "city");
    assertThat(city.invertedIndex()).isTrue();
    assertThat(city.metadata().path("cardinality").asInt()).isEqualTo(2);
    assertThat(
            controller
                .get("/tables/" + table + "/size")
                .json()
                .path("reportedSizeInBytes")
                .asLong())
        .isPositive();
    assertThat(sandbox.node(BROKER).metric("sandboxOffline", "queries")).isPositive();

    controller.dropTable("sandboxOffline");
    orders.add(orders.offline(""));
    assertThat(sandbox.broker().query("SELECT id FROM sandboxOffline").rows()).isEmpty();
  }

  @Test
  public void badSqlAndEmptyResultsAreAnswered() {
    Orders orders = new Orders(sandbox, "sandboxErrors");
    orders.add(orders.offline(""));
    controller.upload("sandboxErrors_OFFLINE", orders.segment("a", 2));

    Answer empty = sandbox.broker().query("SELECT id, city FROM sandboxErrors WHERE id > 9");
    assertThat(empty.rows()).isEmpty();
    assertThat(empty.columnTypes()).containsExactly("INT", "STRING");
    assertThat(sandbox.broker().query("SELEC 1").errors()).hasSize(1);
    assertThat(sandbox.broker().query("SELECT 1 + SUM(id) FROM sandboxErrors GROUP BY").errors())
        .hasSize(1);
    assertThat(sandbox.broker().query("SELECT nope FROM sandboxErrors").errors())
        .singleElement()
        .asString()
        .contains("nope");
    String console = "{\"sql\": \"SELECT COUNT(*) FROM sandboxErrors\"}";
    assertThat(new Answer(controller.post("/sql", console).ok().json()).value()).isEqualTo(2L);
  }

  @Test
  public void kafkaRowsSurviveACommitAndAKilledServer() {
    Orders orders = new Orders(sandbox, "sandboxStream");
    String table = "sandboxStream_REALTIME";
    sandbox.kafka().createTopic("sandboxStream", 1);
    orders.add(orders.realtime(sandbox.kafka().streamConfigs("sandboxStream"), 2, ""));
    sandbox.kafka().send("sandboxStream", List.of(Orders.message(1, "a"), Orders.message(2, "b")));
    orders.awaitCount(2);
    String segment = controller.consumingSegments("sandboxStream").get(0);
    assertThat(sandbox.server(SERVER_1).shape(table, segment, "city").consuming()).isTrue();
    assertThat(controller.get("/tables/sandboxStream/consumingSegmentsInfo").ok().body())
        .contains(segment, "CONSUMING");

    controller.forceCommit("sandboxStream");
    sandbox.node(SERVER_1).kill();
    sandbox.kafka().send("sandboxStream", List.of(Orders.message(3, "c")));
    sandbox.node(SERVER_1).start();

    ColumnShape city = sandbox.server(SERVER_1).shape(table, segment, "city");
    assertThat(city.consuming()).isFalse();
    assertThat(city.dictionary()).isFalse();
    orders.awaitCount(3);
    controller.dropTable("sandboxStream");
  }

  @Test
  public void upsertsWorkUnderTheOlderPluginNames() {
    Orders orders = new Orders(sandbox, "sandboxUpsert");
    sandbox.kafka().createTopic("sandboxUpsert", 2);
    String stream =
        sandbox
            .kafka()
            .streamConfigs("sandboxUpsert")
            .replace("kafka30", "kafka20")
            .replace("inputformat.json.JSON", "stream.kafka.KafkaJSON");
    String upsert =
        """
        , "upsertConfig": {"mode": "FULL"}, "routing": {"instanceSelectorType": "strictReplicaGroup"}
        """;
    orders.add(orders.realtime(stream, 1, upsert));
    sandbox.kafka().send("sandboxUpsert", 0, List.of(Orders.message(0, "x")));
    sandbox
        .kafka()
        .send("sandboxUpsert", 1, List.of(Orders.message(1, "a"), Orders.message(1, "b")));

    sandbox
        .broker()
        .awaitRows(
            "SELECT id, city FROM sandboxUpsert ORDER BY id",
            List.of(List.of(0, "x"), List.of(1, "b")));
    controller.dropTable("sandboxUpsert");
  }
}
