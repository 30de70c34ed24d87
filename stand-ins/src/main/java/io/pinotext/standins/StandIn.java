package io.pinotext.standins;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * A cloud service on a free loopback port of this JVM, which the vendor's real SDK can talk to. It
 * accepts only its own credentials, and misbehaves as its {@link #faults} say.
 */
public abstract class StandIn implements AutoCloseable {
  static {
    // Without it every small reply waits 40 ms for an acknowledgement.
    System.setProperty("sun.net.httpserver.nodelay", "true");
  }

  final ExecutorService threads = Executors.newCachedThreadPool();
  private final Faults faults = new Faults();
  private final HttpServer server;

  StandIn() {
    try {
      server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 256);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Begins to answer, once the subclass is whole. */
  static <T extends StandIn> T listening(T standIn) {
    HttpServer server = ((StandIn) standIn).server;
    server.setExecutor(standIn.threads);
    server.createContext("/", ((StandIn) standIn)::handle);
    server.start();
    return standIn;
  }

  public final URI endpoint() {
    return URI.create("http://127.0.0.1:" + server.getAddress().getPort());
  }

  /** The value for mc2pinot's service account variable. */
  public abstract String credentialsJson();

  public final Faults faults() {
    return faults;
  }

  abstract Operation operation(Request request);

  abstract Reply answer(Operation operation, Request request, byte[] body)
      throws IOException, InterruptedException;

  Reply error(Refused error) {
    return Xml.error(error);
  }

  Refused denied() {
    return new Refused(403, "AccessDenied", "The account has no right to do this.");
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      Request request =
          new Request(
              exchange.getRequestMethod(), exchange.getRequestURI(), exchange.getRequestHeaders());
      Operation operation = operation(request);
      Faults.Effect effect = faults.arrive(operation);
      byte[] body = exchange.getRequestBody().readAllBytes();
      boolean corrupt = effect == Faults.Effect.CORRUPT;
      if (corrupt && body.length > 0) {
        body[body.length / 2] ^= 1;
      }
      Reply reply = reply(effect, operation, request, body);
      try (InputStream content = reply.body()) {
        if (effect == Faults.Effect.LOSE_REPLY) {
          // S3 begins its reply before it has done the work, and a retry would overtake it.
          content.transferTo(OutputStream.nullOutputStream());
        } else {
          send(exchange, reply, content, corrupt && body.length == 0);
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private Reply reply(Faults.Effect effect, Operation operation, Request request, byte[] body)
      throws InterruptedException {
    try {
      return switch (effect) {
        case FAIL -> error(new Refused(503, "ServiceUnavailable", "A fault was injected."));
        case DENY -> error(denied());
        case NONE, LOSE_REPLY, CORRUPT -> answer(operation, request, body);
      };
    } catch (Refused e) {
      return error(e);
    } catch (IOException | RuntimeException e) {
      return error(new Refused(500, "InternalError", e.toString()));
    }
  }

  private static void send(HttpExchange exchange, Reply reply, InputStream content, boolean corrupt)
      throws IOException {
    reply.headers().forEach(exchange.getResponseHeaders()::set);
    if (exchange.getRequestMethod().equals("HEAD")) {
      exchange
          .getResponseHeaders()
          .set("Content-Length", String.valueOf(Math.max(0, reply.length())));
      exchange.sendResponseHeaders(reply.status(), -1);
    } else if (reply.length() == 0 || reply.status() == 204) {
      exchange.sendResponseHeaders(reply.status(), -1);
    } else {
      exchange.sendResponseHeaders(reply.status(), Math.max(0, reply.length()));
      OutputStream out = exchange.getResponseBody();
      if (corrupt) {
        out.write(content.read() ^ 1);
      }
      content.transferTo(out);
    }
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }
}
