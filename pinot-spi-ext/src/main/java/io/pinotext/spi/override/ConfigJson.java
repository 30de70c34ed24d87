package io.pinotext.spi.override;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import org.apache.pinot.spi.config.BaseJsonConfig;
import org.apache.pinot.spi.utils.JsonUtils;

/**
 * Turns Pinot's configs into maps and back. It goes through text, because Jackson's tree types have
 * other names in the official distribution than in the Maven jars.
 */
public final class ConfigJson {
  private ConfigJson() {}

  /** A deep copy of the config's JSON. */
  public static Map<String, Object> toMap(BaseJsonConfig config) {
    try {
      return JsonObjects.copyOf(JsonUtils.stringToObject(config.toJsonString(), Object.class));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * @throws UncheckedIOException if Pinot cannot read the JSON as that type
   */
  public static <T extends BaseJsonConfig> T fromMap(Map<String, Object> json, Class<T> type) {
    try {
      return JsonUtils.stringToObject(JsonUtils.objectToString(json), type);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
