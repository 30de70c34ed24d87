package io.pinotext.spi.override;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One entry of an override's {@code indexes}: on or off, and the index's settings. Immutable. */
public final class IndexOverride {
  private static final String ENABLED = "enabled";
  private static final String DISABLED = "disabled";

  private final boolean enabled;
  private final Map<String, Object> settings;

  IndexOverride(boolean enabled, Map<String, ?> settings) {
    this.enabled = enabled;
    this.settings = Collections.unmodifiableMap(new LinkedHashMap<>(settings));
  }

  static IndexOverride parse(String column, ConsumingIndex index, @Nullable Object json) {
    String path = "indexes." + index.key();
    Map<String, Object> settings = JsonObjects.require(column, path, json, "{\"enabled\": true}");
    Boolean enabled = flag(column, path + "." + ENABLED, settings.remove(ENABLED));
    Boolean disabled = flag(column, path + "." + DISABLED, settings.remove(DISABLED));
    if (enabled != null && enabled.equals(disabled)) {
      throw new InvalidOverrideException(
          column, path + " is both enabled and disabled", "keep one of the two keys");
    }
    if (!settings.isEmpty() && !index.takesSettings()) {
      throw new InvalidOverrideException(
          column,
          path + " has " + settings.keySet() + ", which a consuming segment does not read",
          "keep only 'enabled' or 'disabled' there");
    }
    return new IndexOverride(
        !Boolean.FALSE.equals(enabled) && !Boolean.TRUE.equals(disabled), settings);
  }

  /** Pinot reads quoted booleans, and table configs are full of them. */
  private static @Nullable Boolean flag(String column, String path, @Nullable Object json) {
    if (json == null) {
      return null;
    }
    String text = json.toString();
    if (!text.equalsIgnoreCase("true") && !text.equalsIgnoreCase("false")) {
      throw new InvalidOverrideException(column, path + " is '" + text + "'", "use true or false");
    }
    return Boolean.valueOf(text);
  }

  public boolean isEnabled() {
    return enabled;
  }

  /** Whether this only asks for the index, so that one that the column has keeps its settings. */
  public boolean keepsSettings() {
    return enabled && settings.isEmpty();
  }

  /** The entry as Pinot reads it, which is by {@code disabled} alone. */
  public Map<String, Object> toMap() {
    Map<String, Object> json = new LinkedHashMap<>();
    json.put(DISABLED, !enabled);
    json.putAll(settings);
    return json;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof IndexOverride && toMap().equals(((IndexOverride) other).toMap());
  }

  @Override
  public int hashCode() {
    return Objects.hash(enabled, settings);
  }

  @Override
  public String toString() {
    return toMap().toString();
  }
}
