package io.pinotext.mc2pinot.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.google.common.base.Utf8;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.Base64;
import java.util.UUID;
import org.apache.pinot.spi.utils.JsonUtils;
import org.jspecify.annotations.Nullable;

/** Writes input values as JSON. */
public final class JsonText {
  private JsonText() {}

  public static String of(@Nullable Object value) {
    try {
      return JsonUtils.DEFAULT_WRITER.writeValueAsString(plain(value));
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException(e.getOriginalMessage(), e);
    }
  }

  /**
   * The value with only types that JSON has. An instant becomes epoch milliseconds, a date, time of
   * day or UUID its usual text, and binary its text, or Base64 if it is not UTF-8.
   */
  public static @Nullable Object plain(@Nullable Object value) {
    return Nested.mapLeaves(value, JsonText::plainLeaf);
  }

  private static Object plainLeaf(Object value) {
    if (value instanceof Instant instant) {
      return instant.toEpochMilli();
    }
    if (value instanceof byte[] bytes) {
      return Utf8.isWellFormed(bytes)
          ? new String(bytes, UTF_8)
          : Base64.getEncoder().encodeToString(bytes);
    }
    if (value instanceof LocalTime time) {
      return DateTimeFormatter.ISO_LOCAL_TIME.format(time);
    }
    return value instanceof LocalDate || value instanceof UUID ? value.toString() : value;
  }
}
