package io.pinotext.spi.patch;

/** A named set of patches that are applied together or not at all. */
public enum Feature {
  CONSUMING_OVERRIDE("consumingOverride"),
  SCHEMA_RESOLUTION("schemaResolution");

  private final String displayName;

  Feature(String displayName) {
    this.displayName = displayName;
  }

  /** The system property that switches this feature off when it is {@code false}. */
  public String switchProperty() {
    return "pinot.ext." + displayName + ".enabled";
  }

  @Override
  public String toString() {
    return displayName;
  }
}
