package io.pinotext.broker.healing;

import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import org.apache.commons.lang3.StringUtils;
import org.apache.pinot.spi.auth.AuthProvider;

/** Asks a controller to reload a segment, with healing's own credential. */
final class ControllerClient {
  private static final Duration TIMEOUT = Duration.ofSeconds(30);

  private final HttpClient http;
  private final AuthProvider credential;

  ControllerClient(HealingSettings settings) {
    HttpClient.Builder builder =
        HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).connectTimeout(TIMEOUT);
    if (settings.tls != null) {
      builder.sslContext(settings.tls);
    }
    http = builder.build();
    credential = settings.credential;
  }

  /** Returns once the controller has told the segment's servers. */
  void reload(String controllerUrl, String table, String segment)
      throws IOException, InterruptedException {
    URI uri =
        URI.create(
            controllerUrl + "/segments/" + encode(table) + "/" + encode(segment) + "/reload");
    HttpRequest.Builder request =
        HttpRequest.newBuilder(uri).timeout(TIMEOUT).POST(HttpRequest.BodyPublishers.noBody());
    credential.getRequestHeaders().forEach((name, value) -> request.header(name, value.toString()));
    HttpResponse<String> reply = http.send(request.build(), HttpResponse.BodyHandlers.ofString());
    if (reply.statusCode() != 200) {
      throw new IOException(
          "POST "
              + uri
              + " gave "
              + reply.statusCode()
              + ": "
              + StringUtils.abbreviate(reply.body(), 500));
    }
  }

  private static String encode(String pathSegment) {
    return URLEncoder.encode(pathSegment, StandardCharsets.UTF_8).replace("+", "%20");
  }
}
