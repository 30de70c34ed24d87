package io.pinotext.standins;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.HashMap;
import java.util.Map;

/** An HTTP response. A length of -1 is not known beforehand. */
record Reply(int status, Map<String, String> headers, long length, InputStream body) {
  static Reply of(int status, long length, InputStream body) {
    return new Reply(status, new HashMap<>(), length, body);
  }

  static Reply empty(int status) {
    return of(status, 0, InputStream.nullInputStream());
  }

  static Reply xml(int status, Xml document) {
    return text(status, "application/xml", document.markup());
  }

  static Reply json(int status, Map<String, ?> object) {
    return text(status, "application/json; charset=UTF-8", Json.write(object));
  }

  private static Reply text(int status, String type, String text) {
    byte[] bytes = text.getBytes(UTF_8);
    return of(status, bytes.length, new ByteArrayInputStream(bytes)).with("Content-Type", type);
  }

  Reply with(String header, Object value) {
    headers.put(header, value.toString());
    return this;
  }
}
