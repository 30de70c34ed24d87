package io.pinotext.it.backfill;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Stands before the sandbox's controller, records the calls, and spoils those that it is told to.
 */
final class ControllerProxy implements AutoCloseable {
  static final String START = "/startReplaceSegments";
  static final String PUSH = "/v2/segments";
  static final String LOAD = "/externalview";
  static final String END = "/endReplaceSegments";
  static final String REVERT = "/revertReplaceSegments";
  static final int ALWAYS = 1_000_000;

  private static final Set<String> OF_ONE_HOP = Set.of("host", "content-length", "connection");
  private static final HttpClient CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private final String controller;
  private final HttpServer server;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final List<Request> requests = new CopyOnWriteArrayList<>();
  private final List<Fault> faults = new CopyOnWriteArrayList<>();

  record Request(String path, String query, Headers headers, String body) {}

  enum Effect {
    FAIL,
    HANG,
    LOSE_REPLY
  }

  /** Spoils a number of the calls to one path, after letting some pass. */
  static final class Fault {
    private final String path;
    private final Effect effect;
    private final int after;
    private final int times;
    private final AtomicInteger seen = new AtomicInteger();
    private final CompletableFuture<Void> reached = new CompletableFuture<>();
    private final CompletableFuture<Boolean> goesOn = new CompletableFuture<>();
    private final CompletableFuture<Integer> answered = new CompletableFuture<>();

    private Fault(String path, Effect effect, int after, int times) {
      this.path = path;
      this.effect = effect;
      this.after = after;
      this.times = times;
    }

    private boolean strikes(String requested) {
      int number = requested.endsWith(path) ? seen.getAndIncrement() : -1;
      return number >= after && number < after + times;
    }

    void awaitReached() {
      reached.orTimeout(1, TimeUnit.MINUTES).join();
    }

    /** Lets the hanging calls reach the controller, and returns its status for the first. */
    int release() {
      goesOn.complete(true);
      return answered.orTimeout(1, TimeUnit.MINUTES).join();
    }
  }

  ControllerProxy(String controller) throws IOException {
    this.controller = controller;
    server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 64);
    server.setExecutor(threads);
    server.createContext("/", this::handle);
    server.start();
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  Fault spoil(String path, Effect effect, int after, int times) {
    Fault fault = new Fault(path, effect, after, times);
    faults.add(fault);
    return fault;
  }

  /** Holds the next call to a path. */
  Fault hold(String path) {
    return spoil(path, Effect.HANG, 0, 1);
  }

  /** Ends all faults. Calls that hang never reach the controller. */
  void clear() {
    faults.forEach(fault -> fault.goesOn.complete(false));
    faults.clear();
  }

  List<Request> requests(String path) {
    return requests.stream().filter(request -> request.path().endsWith(path)).toList();
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      String path = exchange.getRequestURI().getPath();
      byte[] body = exchange.getRequestBody().readAllBytes();
      requests.add(
          new Request(
              path,
              exchange.getRequestURI().getRawQuery(),
              exchange.getRequestHeaders(),
              new String(body, UTF_8)));
      Fault fault = faults.stream().filter(each -> each.strikes(path)).findFirst().orElse(null);
      if (fault != null) {
        fault.reached.complete(null);
        if (fault.effect == Effect.FAIL) {
          exchange.sendResponseHeaders(503, -1);
          return;
        }
        if (fault.effect == Effect.HANG && !fault.goesOn.join()) {
          return;
        }
      }
      HttpResponse<byte[]> reply = forward(exchange, body);
      if (fault != null) {
        fault.answered.complete(reply.statusCode());
      }
      if (fault == null || fault.effect != Effect.LOSE_REPLY) {
        int length = reply.body().length;
        exchange.sendResponseHeaders(reply.statusCode(), length == 0 ? -1 : length);
        exchange.getResponseBody().write(reply.body());
      }
    }
  }

  private HttpResponse<byte[]> forward(HttpExchange exchange, byte[] body) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(controller + exchange.getRequestURI()))
            .method(exchange.getRequestMethod(), BodyPublishers.ofByteArray(body));
    exchange
        .getRequestHeaders()
        .forEach(
            (name, values) -> {
              if (!OF_ONE_HOP.contains(name.toLowerCase(Locale.ROOT))) {
                request.header(name, values.get(0));
              }
            });
    return CLIENT.sendAsync(request.build(), BodyHandlers.ofByteArray()).join();
  }

  @Override
  public void close() {
    clear();
    server.stop(0);
    threads.shutdownNow();
  }
}
