package io.pinotext.mc2pinot.settings;

import io.pinotext.mc2pinot.failure.BackfillException;
import io.pinotext.mc2pinot.storage.Location;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The value of each setting: its flag, else its variable, else its default. Blank counts as unset.
 * A getter throws {@link BackfillException} when its value is missing or malformed.
 */
public final class Settings {
  private static final String PUSH_ONLY = "PINOT__SEGMENT_GENERATION_SKIP";

  private final Map<Setting, String> flags = new EnumMap<>(Setting.class);
  private final Map<Setting, String> values = new EnumMap<>(Setting.class);
  private final boolean asksForPushOnly;

  public Settings(Map<Setting, String> flags, Map<String, String> environment) {
    for (Setting setting : Setting.values()) {
      putUnlessBlank(this.flags, setting, flags.get(setting));
      putUnlessBlank(values, setting, setting.defaultValue);
      putUnlessBlank(values, setting, environment.get(setting.variable()));
      putUnlessBlank(values, setting, flags.get(setting));
    }
    asksForPushOnly = Boolean.parseBoolean(environment.get(PUSH_ONLY));
  }

  private static void putUnlessBlank(
      Map<Setting, String> map, Setting setting, @Nullable String value) {
    if (value != null && !value.isBlank()) {
      map.put(setting, value.strip());
    }
  }

  /** Throws if the value is not of the setting's kind. */
  public void check(Setting setting) {
    switch (setting.kind) {
      case SWITCH -> isOn(setting);
      case NUMBER, COUNT, SECONDS, DELAY -> number(setting);
      case TEXT, URI, FILE, FOLDER, NAMES -> {}
    }
  }

  /** Ignoring this variable of optimus-mc2pinot would start an export that nobody asked for. */
  public void checkNotPushOnly() {
    if (asksForPushOnly) {
      throw BackfillException.settings(
          PUSH_ONLY + " is not supported.", "Unset it: --resume pushes what a failed run staged.");
    }
  }

  public boolean has(Setting setting) {
    return values.containsKey(setting);
  }

  public boolean hasFlag(Setting setting) {
    return flags.containsKey(setting);
  }

  public Optional<String> optional(Setting setting) {
    return Optional.ofNullable(values.get(setting));
  }

  public String text(Setting setting) {
    return optional(setting)
        .orElseThrow(
            () ->
                BackfillException.settings(
                    setting + " is not set.",
                    setting.flag == null
                        ? "Set it to the account's JSON."
                        : "Set it: " + setting.description));
  }

  public Path path(Setting setting) {
    // Messages show a path, and headers given in place of one hold a secret.
    if (text(setting).startsWith("{")) {
      throw BackfillException.settings(
          setting + " holds JSON, and not a path.", "Put the JSON in a file, and give its path.");
    }
    Location location = location(setting);
    if (!location.isLocal()) {
      throw invalid(setting, "a path on this machine");
    }
    return location.toPath();
  }

  public Location location(Setting setting) {
    String text = text(setting);
    try {
      return Location.parse(text);
    } catch (BackfillException e) {
      throw BackfillException.settings(setting + ": " + e.getMessage(), e.remedy());
    }
  }

  public List<String> names(Setting setting) {
    return Arrays.stream(optional(setting).orElse("").split(","))
        .map(String::strip)
        .filter(name -> !name.isEmpty())
        .toList();
  }

  public boolean isOn(Setting setting) {
    return switch (text(setting).toLowerCase(Locale.ROOT)) {
      case "true", "yes", "1" -> true;
      case "false", "no", "0" -> false;
      default -> throw invalid(setting, "true or false");
    };
  }

  public int number(Setting setting) {
    int least = setting.kind == Setting.Kind.COUNT || setting.kind == Setting.Kind.SECONDS ? 1 : 0;
    String expected = "a whole number from " + least;
    int number;
    try {
      number = Integer.parseInt(text(setting));
    } catch (NumberFormatException e) {
      throw invalid(setting, expected);
    }
    if (number < least && setting.kind != Setting.Kind.DELAY) {
      throw invalid(setting, expected);
    }
    return Math.max(number, least);
  }

  public Duration duration(Setting setting) {
    return Duration.ofSeconds(number(setting));
  }

  /** The constant that the value names, in any letter case. */
  public <E extends Enum<E>> E choice(Setting setting, Class<E> type) {
    String text = text(setting);
    List<E> choices = List.of(type.getEnumConstants());
    return choices.stream()
        .filter(choice -> choice.name().equalsIgnoreCase(text))
        .findFirst()
        .orElseThrow(
            () ->
                invalid(
                    setting,
                    choices.stream()
                        .map(choice -> choice.name().toLowerCase(Locale.ROOT))
                        .collect(Collectors.joining(" or "))));
  }

  /** The error for a value that is not what it should be. It shows the value. */
  public BackfillException invalid(Setting setting, String expected) {
    return BackfillException.settings(
        setting + " is '" + values.get(setting) + "'.", "Set it to " + expected + ".");
  }
}
