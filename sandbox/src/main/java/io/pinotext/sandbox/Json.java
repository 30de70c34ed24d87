package io.pinotext.sandbox;

import static io.pinotext.sandbox.SandboxException.attempt;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** JSON as the clients read it: every integer is a long. */
final class Json {
  private static final ObjectMapper MAPPER =
      new ObjectMapper().enable(DeserializationFeature.USE_LONG_FOR_INTS);

  private Json() {}

  static JsonNode parse(String text) {
    return attempt("parse JSON", () -> MAPPER.readTree(text));
  }

  static String write(@Nullable Object value) {
    return attempt("write JSON", () -> MAPPER.writeValueAsString(value));
  }

  static List<String> strings(JsonNode array) {
    return array.valueStream().map(JsonNode::asText).toList();
  }

  static List<List<Object>> rows(JsonNode array) {
    List<List<Object>> rows = new ArrayList<>();
    for (JsonNode row : array) {
      rows.add(attempt("read a row", () -> MAPPER.readerForListOf(Object.class).readValue(row)));
    }
    return rows;
  }
}
