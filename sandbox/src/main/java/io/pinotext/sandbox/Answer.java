package io.pinotext.sandbox;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/** The broker's response to a query. */
public record Answer(JsonNode json) {
  /** Whether the response has no error and is not marked partial. */
  public boolean complete() {
    return errors().isEmpty() && !json.path("partialResult").asBoolean();
  }

  public List<String> errors() {
    return json.path("exceptions").valueStream().map(e -> e.path("message").asText()).toList();
  }

  /** The rows, with integers as Long and fractions as Double. Throws unless complete. */
  public List<List<Object>> rows() {
    if (!complete()) {
      throw new SandboxException("The answer is not complete: " + errors());
    }
    return Json.rows(json.at("/resultTable/rows"));
  }

  /** The one value of a complete answer that has one row and one column. */
  public Object value() {
    List<List<Object>> rows = rows();
    if (rows.size() != 1 || rows.get(0).size() != 1) {
      throw new SandboxException("Expected one value, but the rows are " + rows);
    }
    return rows.get(0).get(0);
  }

  public List<String> columnNames() {
    return Json.strings(json.at("/resultTable/dataSchema/columnNames"));
  }

  public List<String> columnTypes() {
    return Json.strings(json.at("/resultTable/dataSchema/columnDataTypes"));
  }
}
