package io.pinotext.spi.override;

import java.util.Map;
import org.apache.pinot.spi.config.table.FieldConfig;

/** Typed access to the {@code consumingOverride} property that the agent adds to a field config. */
public final class ConsumingOverrides {
  private ConsumingOverrides() {}

  /**
   * The column's override: {@link ConsumingOverride#NONE} if it has none, or the agent is absent.
   *
   * @throws InvalidOverrideException if the stored value is malformed
   */
  public static ConsumingOverride get(FieldConfig fieldConfig) {
    return ConsumingOverride.parse(
        fieldConfig.getName(), ConfigJson.toMap(fieldConfig).get(ConsumingOverride.PROPERTY));
  }

  /**
   * A copy of the field config with this override. {@link ConsumingOverride#NONE} removes it.
   *
   * @throws IllegalStateException if this JVM runs without the agent, and so would drop it
   */
  public static FieldConfig with(FieldConfig fieldConfig, ConsumingOverride override) {
    Map<String, Object> json = ConfigJson.toMap(fieldConfig);
    json.remove(ConsumingOverride.PROPERTY);
    if (!override.isEmpty()) {
      json.put(ConsumingOverride.PROPERTY, override.toMap());
    }
    FieldConfig copy = ConfigJson.fromMap(json, FieldConfig.class);
    if (get(copy).isEmpty() && !override.isEmpty()) {
      throw new IllegalStateException(
          "FieldConfig cannot hold a consumingOverride in this JVM."
              + " Start it with -javaagent:pinot-ext-agent.jar.");
    }
    return copy;
  }
}
