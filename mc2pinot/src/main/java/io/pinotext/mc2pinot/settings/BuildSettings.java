package io.pinotext.mc2pinot.settings;

import io.pinotext.mc2pinot.archive.ArchiveCompression;
import io.pinotext.mc2pinot.build.BuildOptions;
import io.pinotext.mc2pinot.input.InputFormat;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** The settings that decide what the segments hold and what they are called. */
public record BuildSettings(Settings settings) {
  /** Pinot reads "__" in a segment's name as a separator. */
  private static final Pattern KEY = Pattern.compile("(?!_|.*__|.*_$)[A-Za-z0-9._=-]{1,100}");

  public String key() {
    if (settings.has(Setting.OUTPUT) && !settings.has(Setting.KEY)) {
      return "segment";
    }
    String key = settings.text(Setting.KEY);
    if (!KEY.matcher(key).matches()) {
      throw settings.invalid(
          Setting.KEY,
          "at most 100 letters, digits and . - = _ with no underscore first, last or doubled");
    }
    return key;
  }

  public InputFormat format() {
    if (!settings.has(Setting.FORMAT)) {
      String input = settings.optional(Setting.INPUT).orElse("").toLowerCase(Locale.ROOT);
      if (input.endsWith(".parquet")) {
        return InputFormat.PARQUET;
      }
      if (input.matches(".*\\.(json|jsonl|ndjson)(\\.gz)?")) {
        return InputFormat.JSON;
      }
    }
    return settings.choice(Setting.FORMAT, InputFormat.class);
  }

  public BuildOptions options() {
    boolean flagBeatsSize =
        settings.hasFlag(Setting.SEGMENT_COUNT) && !settings.hasFlag(Setting.SEGMENT_SIZE_MB);
    return new BuildOptions(
        settings.number(Setting.SEGMENT_COUNT),
        flagBeatsSize ? 0 : (long) settings.number(Setting.SEGMENT_SIZE_MB) << 20,
        timeZone(),
        Set.copyOf(settings.names(Setting.ALLOW_MISSING_COLUMN)),
        compression());
  }

  public ArchiveCompression compression() {
    return settings.choice(Setting.COMPRESSION, ArchiveCompression.class);
  }

  public ZoneId timeZone() {
    String zone = settings.text(Setting.TIME_ZONE);
    try {
      // Transforms go by a TimeZone, and in Java 17 that takes a name such as UTC+7 for GMT.
      return zone.equalsIgnoreCase("UTC") ? ZoneOffset.UTC : ZoneId.of(zone).normalized();
    } catch (DateTimeException e) {
      throw settings.invalid(Setting.TIME_ZONE, "a zone such as Asia/Jakarta or +07:00");
    }
  }

  public Path workDirectory() {
    return settings.has(Setting.WORK_DIR)
        ? settings.path(Setting.WORK_DIR)
        : Path.of(System.getProperty("java.io.tmpdir"));
  }
}
