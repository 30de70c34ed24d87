package io.pinotext.it.drift;

import static io.pinotext.sandbox.Role.SERVER_1;
import static io.pinotext.sandbox.Role.SERVER_2;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.pinotext.it.SharedSandbox;
import io.pinotext.sandbox.Answer;
import io.pinotext.sandbox.Role;
import io.pinotext.sandbox.Sandbox;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import org.testng.annotations.BeforeClass;
import org.testng.annotations.Test;

/** Schema changes on a cluster that has the agent everywhere. */
public class SchemaChangeIT {
  private Sandbox sandbox;
  private Orders orders;

  @BeforeClass
  public void putEachGenerationOnItsOwnServer() {
    sandbox = SharedSandbox.get();
    orders =
        Orders.create(sandbox, "orders_changed", SERVER_1, SERVER_1).change(SERVER_2, SERVER_2);
  }

  @Test
  public void answersAsTheTwinDoesAndReloadsNothing() {
    orders.assertAnswersAsTwin(Orders.QUERIES);
    assertThat(Orders.reloads(sandbox, orders.name)).isEmpty();
  }

  @Test
  public void stillPrunesByPartitionAndTime() {
    for (String sql : Orders.QUERIES) {
      if (sql.contains("WHERE shop") || sql.contains("WHERE ts")) {
        assertThat(orders.query(sql).json().path("numSegmentsPrunedByBroker").asInt())
            .as(sql)
            .isPositive();
      }
    }
  }

  @Test
  public void namesAndCountsWhatItResolved() {
    long before = meter(orders, "schemaResolvedQueries");
    String sql = "SELECT id, quantity FROM %s WHERE region IS NULL LIMIT 100";
    Answer answer = orders.query(sql);
    assertThat(answer.complete()).isTrue();
    assertThat(answer.json().at("/traceInfo/resolvedColumns").asText())
        .isEqualTo("quantity,region");
    assertThat(orders.queryTwin(sql).json().path("traceInfo")).isEmpty();
    assertThat(orders.query("SELECT MAX(id) FROM %s").json().path("traceInfo")).isEmpty();
    assertThat(meter(orders, "schemaResolvedQueries")).isEqualTo(before + 1);
  }

  private long meter(Orders table, String meter) {
    return sandbox.node(Role.BROKER).metric(table.name + "." + meter);
  }

  @Test
  public void refusesAndCountsAQueryThatNeedsANarrowing() {
    Orders narrowed = Orders.create(sandbox, "orders_narrowed", SERVER_1, SERVER_2);
    sandbox.controller().updateSchema(narrowed.oldSchema().replace("FLOAT", "INT"));

    String sql = "SELECT SUM(price) FROM %s";
    await().atMost(Duration.ofSeconds(10)).until(() -> !narrowed.query(sql).complete());
    long before = meter(narrowed, "schemaRefusedQueries");
    assertThat(narrowed.query(sql).errors().toString()).contains("price", "FLOAT", "INT", "from");
    assertThat(meter(narrowed, "schemaRefusedQueries")).isEqualTo(before + 1);
    assertThat(narrowed.query("SELECT MAX(id) FROM %s").value()).isEqualTo(59.0);
  }

  @Test
  public void selectsStarAfterAnOverridingPost() {
    Orders posted = Orders.create(sandbox, "orders_posted", SERVER_1, SERVER_2);
    sandbox.controller().post("/schemas?override=true&force=true", posted.newSchema()).ok();

    String sql = "SELECT * FROM %s WHERE id < 60 ORDER BY id LIMIT 100";
    // The broker learns of the change a moment after the reply, and until then answers as before.
    await()
        .atMost(Duration.ofSeconds(10))
        .until(() -> posted.query(sql).columnNames().contains("region"));
    posted.assertAnswersAsTwin(List.of(sql));
  }

  @Test
  public void aHybridTableStaysRightWhileItChangesUnderQueriesAndIngestion() {
    Orders hybrid = Orders.create(sandbox, "orders_hybrid", SERVER_1, SERVER_2);
    sandbox.kafka().createTopic(hybrid.name, 1);
    sandbox.controller().addTable(hybrid.realtimeTable());
    hybrid.send(50, 59);
    sandbox.broker().awaitValue("SELECT COUNT(*) FROM orders_hybrid", 59);

    // Each answer must be wholly that of the old schema, or wholly the twin's.
    List<String> watched =
        List.of(
            "SELECT code, COUNT(*), MIN(quantity) FROM %s WHERE id < 59 GROUP BY code ORDER BY code LIMIT 5",
            "SELECT DISTINCTCOUNTHLL(code), DISTINCTCOUNT(price) FROM %s WHERE id < 59");
    List<List<List<?>>> allowed =
        watched.stream()
            .map(
                sql ->
                    List.<List<?>>of(
                        Orders.content(hybrid.query(sql)), Orders.content(hybrid.queryTwin(sql))))
            .toList();
    Queue<Object> wrong = new ConcurrentLinkedQueue<>();
    AtomicBoolean changing = new AtomicBoolean(true);
    CompletableFuture<Integer> queries =
        CompletableFuture.supplyAsync(
            () -> {
              int count = 0;
              for (; changing.get(); count++) {
                int which = count % watched.size();
                List<?> answer = Orders.content(hybrid.query(watched.get(which)));
                if (!allowed.get(which).contains(answer)) {
                  wrong.add(answer);
                }
              }
              return count;
            });
    try {
      sandbox.controller().updateSchema(hybrid.newSchema());
      // The consuming segment keeps the old schema until it commits.
      hybrid.send(59, Orders.OLD_ROWS);
      sandbox.broker().awaitValue("SELECT COUNT(*) FROM orders_hybrid", Orders.OLD_ROWS);
      hybrid.assertAnswersAsTwin(
          List.of(Orders.NULLS + "SELECT * FROM %s WHERE id < 60 ORDER BY id LIMIT 100"));
      sandbox.controller().forceCommit(hybrid.name);
      hybrid.send(Orders.OLD_ROWS, Orders.ROWS);
      sandbox.broker().awaitValue("SELECT COUNT(*) FROM orders_hybrid", Orders.ROWS);
    } finally {
      changing.set(false);
    }
    assertThat(queries.join()).isGreaterThan(watched.size());
    assertThat(wrong).isEmpty();
    hybrid.assertAnswersAsTwin(Orders.QUERIES);
    sandbox.controller().dropTable(hybrid.name);
  }
}
