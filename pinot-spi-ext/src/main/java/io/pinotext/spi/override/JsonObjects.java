package io.pinotext.spi.override;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads objects out of JSON that is held as maps, lists and scalars. */
public final class JsonObjects {
  private JsonObjects() {}

  /** A shallow copy of an object, or an empty map for any other value. */
  public static Map<String, Object> copyOf(@Nullable Object json) {
    Map<String, Object> copy = new LinkedHashMap<>();
    if (json instanceof Map) {
      ((Map<?, ?>) json).forEach((key, value) -> copy.put(String.valueOf(key), value));
    }
    return copy;
  }

  /** A shallow copy of an object. Any other value is refused, with an example of a right one. */
  public static Map<String, Object> require(
      @Nullable String column, String path, @Nullable Object json, String example) {
    if (!(json instanceof Map)) {
      throw new InvalidOverrideException(
          column, path + " must be a JSON object", "write it like " + example);
    }
    return copyOf(json);
  }
}
