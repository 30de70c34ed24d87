package io.pinotext.standins;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import java.net.URI;
import java.net.URLDecoder;
import java.util.Locale;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The head of an HTTP request. A header or parameter that is absent reads as empty. */
record Request(String method, URI uri, Headers headers) {
  /** The unescaped path. */
  String path() {
    return uri.getPath();
  }

  String header(String name) {
    return Objects.requireNonNullElse(headers.getFirst(name), "");
  }

  boolean has(String parameter) {
    return parameters().containsKey(parameter);
  }

  String parameter(String name) {
    return parameters().getOrDefault(name, "");
  }

  SortedMap<String, String> parameters() {
    return decodeForm(Objects.requireNonNullElse(uri.getRawQuery(), ""));
  }

  static SortedMap<String, String> decodeForm(String form) {
    SortedMap<String, String> values = new TreeMap<>();
    for (String pair : form.split("&")) {
      if (!pair.isEmpty()) {
        String[] parts = pair.split("=", 2);
        values.put(parts[0], parts.length > 1 ? URLDecoder.decode(parts[1], UTF_8) : "");
      }
    }
    return values;
  }

  /** The chosen headers as signatures take them: sorted {@code name:value} lines in lower case. */
  String headerLines(Predicate<String> chosen) {
    return headers.keySet().stream()
        .map(name -> name.toLowerCase(Locale.ROOT))
        .filter(chosen)
        .sorted()
        .map(name -> name + ":" + header(name).strip() + "\n")
        .collect(Collectors.joining());
  }
}
