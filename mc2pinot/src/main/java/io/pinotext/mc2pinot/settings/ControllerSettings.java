package io.pinotext.mc2pinot.settings;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinotext.mc2pinot.failure.BackfillException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpRequest;
import java.util.LinkedHashMap;
import java.util.Map;

/** How to reach the controller. */
public record ControllerSettings(Settings settings) {
  /** Without a final slash. */
  public String url() {
    String url = settings.text(Setting.CONTROLLER);
    if (url.contains("@")) {
      throw BackfillException.settings(
          Setting.CONTROLLER + " has credentials written into it.",
          "Send them as an Authorization header, with " + Setting.HEADERS + ".");
    }
    if (!isHttpUrl(url)) {
      throw settings.invalid(Setting.CONTROLLER, "a URL such as http://controller:9000");
    }
    return url.replaceAll("/+$", "");
  }

  private static boolean isHttpUrl(String url) {
    try {
      URI uri = new URI(url);
      return url.matches("(?i)https?://[^?#]+") && uri.getHost() != null && uri.getPort() < 65536;
    } catch (URISyntaxException e) {
      return false;
    }
  }

  public Map<String, String> headers() {
    Map<String, String> headers = new LinkedHashMap<>();
    if (!settings.has(Setting.HEADERS)) {
      return headers;
    }
    SettingFile file = SettingFile.of(settings, Setting.HEADERS);
    for (Map.Entry<String, JsonNode> header : file.jsonObject().properties()) {
      JsonNode value = header.getValue();
      if (!value.isValueNode() || value.isNull() || !isSendable(header.getKey(), value.asText())) {
        throw file.problem(
            "has a header that cannot be sent, number " + (headers.size() + 1),
            "Give each header one line of ASCII text, and leave out Host, Connection,"
                + " Content-Length, Expect and Upgrade.");
      }
      headers.put(header.getKey(), value.asText());
    }
    return headers;
  }

  private static boolean isSendable(String name, String value) {
    try {
      HttpRequest.newBuilder().header(name, value);
      return value.chars().allMatch(character -> character < 128);
    } catch (IllegalArgumentException e) {
      return false;
    }
  }
}
