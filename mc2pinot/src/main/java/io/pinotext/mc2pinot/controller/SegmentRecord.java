package io.pinotext.mc2pinot.controller;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.pinot.spi.utils.JsonUtils;
import org.jspecify.annotations.Nullable;

/** What the controller has recorded of a segment. Times are null without a time column. */
public record SegmentRecord(
    String name,
    String downloadUrl,
    @Nullable Long startMillis,
    @Nullable Long endMillis,
    Map<String, String> custom) {

  static SegmentRecord read(String name, JsonNode fields) {
    try {
      return new SegmentRecord(
          name,
          fields.path("segment.download.url").asText(),
          millis(fields, "segment.start.time"),
          millis(fields, "segment.end.time"),
          JsonUtils.stringToObject(
              fields.path("custom.map").asText("{}"), new TypeReference<Map<String, String>>() {}));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static @Nullable Long millis(JsonNode fields, String field) {
    long time = fields.path(field).asLong();
    return time > 0
        ? TimeUnit.valueOf(fields.path("segment.time.unit").asText()).toMillis(time)
        : null;
  }
}
