package io.pinotext.sandbox.launch;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Reader;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import java.util.function.Supplier;

/** The life of a JVM that the sandbox started, with a config file and a port as its arguments. */
final class Child {
  private Child() {}

  interface Service {
    void start(Properties config) throws Exception;
  }

  /** Starts the service, and only then serves the pages: the open port says "ready". */
  static void run(String[] args, Service service, Map<String, Supplier<String>> pages) {
    Thread lifeline = new Thread(Child::haltWithParent, "sandbox-lifeline");
    lifeline.setDaemon(true);
    lifeline.start();
    try {
      Properties config = new Properties();
      try (Reader reader = Files.newBufferedReader(Path.of(args[0]))) {
        config.load(reader);
      }
      service.start(config);
      serve(Integer.parseInt(args[1]), pages);
    } catch (Throwable e) {
      // Threads that the service has started would keep a broken process alive.
      e.printStackTrace();
      Runtime.getRuntime().halt(1);
    }
  }

  private static void haltWithParent() {
    try {
      System.in.transferTo(OutputStream.nullOutputStream());
    } catch (IOException e) {
      e.printStackTrace();
    }
    Runtime.getRuntime().halt(0);
  }

  private static void serve(int port, Map<String, Supplier<String>> pages) throws IOException {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
    pages.forEach(
        (path, page) ->
            server.createContext(
                path,
                exchange -> {
                  try (exchange) {
                    byte[] body = page.get().getBytes(StandardCharsets.UTF_8);
                    exchange.sendResponseHeaders(200, body.length);
                    exchange.getResponseBody().write(body);
                  }
                }));
    server.start();
  }
}
