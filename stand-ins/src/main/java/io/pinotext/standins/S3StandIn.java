package io.pinotext.standins;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.ProxySelector;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.IntSupplier;

/**
 * S3Proxy, a real S3 server that checks signatures itself, behind a relay that injects faults.
 *
 * <p>S3Proxy needs other versions of libraries than Pinot does, so it runs in a class loader of its
 * own, on the jars that Maven resolved when it built this module. It works only in a checkout.
 */
public final class S3StandIn extends StoreStandIn {
  /** The secret of the only key. Tests look for it in logs. */
  public static final String SECRET = "stand-in-secret-s3-41d8";

  private static final String KEY_ID = "stand-in-key";
  private static final Set<String> PER_CONNECTION =
      Set.of("connection", "content-length", "expect", "host", "transfer-encoding");

  private final AutoCloseable server;
  private final HttpClient relay;

  private S3StandIn(Path root) {
    super(root);
    Thread thread = Thread.currentThread();
    ClassLoader previous = thread.getContextClassLoader();
    try {
      ClassLoader loader = new URLClassLoader(classPath(), ClassLoader.getPlatformClassLoader());
      thread.setContextClassLoader(loader);
      server =
          loader
              .loadClass(S3StandIn.class.getPackageName() + ".S3ProxyServer")
              .asSubclass(AutoCloseable.class)
              .getConstructor(String.class, String.class, String.class)
              .newInstance(Files.createDirectories(root).toString(), KEY_ID, SECRET);
    } catch (IOException | URISyntaxException | ReflectiveOperationException e) {
      throw new IllegalStateException("S3Proxy did not start", e);
    } finally {
      thread.setContextClassLoader(previous);
    }
    // Treating S3Proxy as an HTTP proxy keeps the Host header, which the client has signed.
    InetSocketAddress address =
        new InetSocketAddress("127.0.0.1", ((IntSupplier) server).getAsInt());
    relay =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(ProxySelector.of(address))
            .build();
  }

  public static S3StandIn start(Path root) {
    return listening(new S3StandIn(root));
  }

  private static URL[] classPath() throws IOException, URISyntaxException {
    URL own = S3StandIn.class.getProtectionDomain().getCodeSource().getLocation();
    List<URL> urls = new ArrayList<>(List.of(own));
    String jars = Files.readString(Path.of(own.toURI()).resolveSibling("s3proxy.classpath"));
    for (String jar : jars.strip().split(File.pathSeparator)) {
      urls.add(Path.of(jar).toUri().toURL());
    }
    return urls.toArray(URL[]::new);
  }

  @Override
  public String credentialsJson() {
    return Json.write(
        Map.of(
            "access_key_id",
            KEY_ID,
            "access_key_secret",
            SECRET,
            "region",
            "us-east-1",
            "endpoint",
            endpoint().toString(),
            "path_style",
            true));
  }

  @Override
  Reply answer(Operation operation, Request request, byte[] body)
      throws IOException, InterruptedException {
    HttpRequest.Builder copy =
        HttpRequest.newBuilder(URI.create(endpoint() + request.uri().toString()))
            .method(request.method(), HttpRequest.BodyPublishers.ofByteArray(body));
    for (String name : request.headers().keySet()) {
      if (isRelayed(name)) {
        copy.header(name, request.header(name));
      }
    }
    HttpResponse<InputStream> response =
        relay.send(copy.build(), HttpResponse.BodyHandlers.ofInputStream());
    long length = response.headers().firstValueAsLong("Content-Length").orElse(-1);
    Reply reply = Reply.of(response.statusCode(), length, response.body());
    response
        .headers()
        .map()
        .forEach(
            (name, values) -> {
              if (isRelayed(name)) {
                reply.with(name, values.get(0));
              }
            });
    return reply;
  }

  private static boolean isRelayed(String header) {
    return !PER_CONNECTION.contains(header.toLowerCase(Locale.ROOT));
  }

  @Override
  public void close() {
    super.close();
    try {
      server.close();
    } catch (Exception e) {
      throw new IllegalStateException("S3Proxy did not stop", e);
    }
  }
}
