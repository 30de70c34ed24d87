package io.pinotext.spi.override;

import java.util.Arrays;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/** The indexes that an override can name: those that a consuming segment builds. */
public enum ConsumingIndex {
  DICTIONARY(false),
  INVERTED(false),
  H3(true),
  JSON(true),
  TEXT(true),
  VECTOR(true);

  private static final Set<String> BUILT_AT_COMMIT = Set.of("range", "bloom", "fst", "ifst");

  private final boolean takesSettings;

  ConsumingIndex(boolean takesSettings) {
    this.takesSettings = takesSettings;
  }

  /** The index's key under {@code indexes}. */
  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Whether a consuming segment reads anything of this index's config but on or off. */
  boolean takesSettings() {
    return takesSettings;
  }

  static ConsumingIndex named(String column, String key) {
    for (ConsumingIndex index : values()) {
      if (index.key().equals(key)) {
        return index;
      }
    }
    if (BUILT_AT_COMMIT.contains(key)) {
      throw new InvalidOverrideException(
          column,
          "a consuming segment has no " + key + " index, so overriding it would do nothing",
          "move '" + key + "' to the column's own indexes, or remove it");
    }
    if (key.equals("forward")) {
      throw new InvalidOverrideException(
          column,
          "the forward index holds the rows that are committed, and cannot be overridden",
          "remove 'forward', and use encodingType to get a dictionary");
    }
    throw new InvalidOverrideException(
        column,
        "'" + key + "' is not an index that can be overridden",
        "use one of "
            + Arrays.stream(values()).map(ConsumingIndex::key).collect(Collectors.joining(", ")));
  }
}
