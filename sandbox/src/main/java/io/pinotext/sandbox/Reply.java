package io.pinotext.sandbox;

import com.fasterxml.jackson.databind.JsonNode;

/** An HTTP response. */
public record Reply(int status, String body) {
  /** Returns this reply, or throws unless its status is 2xx. */
  public Reply ok() {
    if (status / 100 != 2) {
      throw new SandboxException("HTTP " + status + ": " + body);
    }
    return this;
  }

  public JsonNode json() {
    return Json.parse(body);
  }
}
