package io.pinotext.mc2pinot.controller;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import io.pinotext.mc2pinot.failure.BackfillException;
import io.pinotext.mc2pinot.failure.BackfillException.Category;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.pinot.spi.config.table.TableType;
import org.testng.annotations.AfterMethod;
import org.testng.annotations.BeforeMethod;
import org.testng.annotations.Test;

public class ControllerTest {
  private final List<HttpExchange> requests = new CopyOnWriteArrayList<>();
  private HttpServer server;

  @BeforeMethod
  void startServer() throws IOException {
    requests.clear();
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.start();
  }

  @AfterMethod
  void stopServer() {
    server.stop(0);
  }

  private Controller controller(int retries, HttpHandler handler) {
    server.createContext(
        "/",
        exchange -> {
          exchange.getRequestBody().readAllBytes();
          requests.add(exchange);
          handler.handle(exchange);
        });
    return new Controller(
        "http://localhost:" + server.getAddress().getPort(),
        Map.of(
            "Authorization",
            "Basic x",
            "X-Token",
            "Bearer sesame-123",
            "content-type",
            "text/plain"),
        Duration.ofSeconds(2),
        retries);
  }

  @Test
  void aTokenThatARefusalEchoesStaysOutOfTheMessage() {
    Controller controller = controller(0, exchange -> reply(exchange, 401, "bad token sesame-123"));
    assertThat(failureOf(() -> controller.schema("t")).getMessage())
        .contains("bad token <hidden>")
        .doesNotContain("sesame");
  }

  private static void reply(HttpExchange exchange, int status, String body) throws IOException {
    exchange.sendResponseHeaders(status, 0);
    exchange.getResponseBody().write(body.getBytes(UTF_8));
    exchange.close();
  }

  private static BackfillException failureOf(Runnable call) {
    return catchThrowableOfType(BackfillException.class, call::run);
  }

  @Test
  public void aPushIsRepeatedWhileAnEarlierAttemptHoldsTheLock() {
    controller(1, exchange -> reply(exchange, requests.size() == 1 ? 409 : 200, "done"))
        .table(new TableName("db.t", TableType.REALTIME))
        .push("s", 1, Push.uri("oss://b/s", "{}"), () -> {});
    assertThat(requests).hasSize(2);
    HttpExchange last = requests.get(1);
    assertThat(last.getRequestURI().getQuery()).contains("tableName=db.t&tableType=REALTIME");
    assertThat(last.getRequestHeaders().get("Authorization")).containsExactly("Basic x");
    assertThat(last.getRequestHeaders().get("Content-Type")).containsExactly("application/json");
  }

  @Test
  public void retriesAreBounded() {
    Controller controller = controller(1, exchange -> reply(exchange, 503, "{\"error\":\"busy\"}"));
    BackfillException failure = failureOf(() -> controller.schema("t"));
    assertThat(failure).hasMessageContaining("503 (busy)");
    assertThat(failure.category()).isEqualTo(Category.SERVICE);
    assertThat(requests).hasSize(2);
  }

  @Test
  public void aRefusalIsNotRepeated() {
    Controller controller = controller(3, exchange -> reply(exchange, 401, ""));
    assertThat(failureOf(() -> controller.schema("t")).category()).isEqualTo(Category.SETTINGS);
    assertThat(requests).hasSize(1);
  }

  @Test
  public void headersDoNotFollowARedirect() {
    Controller controller =
        controller(
            0,
            exchange -> {
              exchange.getResponseHeaders().add("Location", "/elsewhere");
              reply(exchange, 302, "");
            });
    assertThat(failureOf(() -> controller.schema("t"))).hasMessageContaining("302");
    assertThat(requests).hasSize(1);
  }

  @Test
  public void aReplyThatStallsAfterItsHeadersTimesOut() {
    Controller controller =
        controller(
            0,
            exchange -> {
              exchange.sendResponseHeaders(200, 100);
              exchange.getResponseBody().flush();
            });
    assertThat(failureOf(() -> controller.schema("t"))).hasMessageContaining("no answer in 2 s");
  }

  @Test
  public void aLoginPageIsNotTakenForAnEmptyTable() {
    PinotTable table =
        controller(0, exchange -> reply(exchange, 200, "<html>"))
            .table(new TableName("t", TableType.OFFLINE));
    assertThat(failureOf(table::liveSegments)).hasMessageContaining("JSON");
  }

  @Test
  public void aControllerThatCannotCopyIsToldApartAndTheSettingNamed() {
    String error = "{\"error\":\"Exception while uploading segment: null\"}";
    PinotTable table =
        controller(3, exchange -> reply(exchange, 500, error))
            .table(new TableName("t", TableType.OFFLINE));
    BackfillException failure =
        failureOf(
            () -> table.push("s", 1, Push.metadata("s", new byte[1], "oss://b/s", true), () -> {}));
    assertThat(failure.remedy()).contains("PINOT__DEEP_STORAGE_COPY=false");
    assertThat(requests).hasSize(1);
  }
}
