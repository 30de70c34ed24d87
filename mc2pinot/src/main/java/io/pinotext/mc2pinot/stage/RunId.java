package io.pinotext.mc2pinot.stage;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonValue;
import java.io.Serializable;
import java.time.Instant;
import java.util.HexFormat;
import java.util.concurrent.ThreadLocalRandom;
import java.util.zip.CRC32;

/**
 * Names a run's folders and segments: its UTC time, a tag of the table that it loads, and a random
 * part. Two clusters may share a store and a table's name; the tag keeps each from resuming or
 * cleaning up the other's runs.
 */
public record RunId(@JsonValue String text) implements Serializable, Comparable<RunId> {
  static final String PATTERN = "\\d{8}T\\d{6}-[0-9a-f]{12}";
  private static final int TAG_START = 16;
  private static final int TAG_END = 22;

  /** A new run on the table that this text tells from all others. */
  public static RunId create(String tableIdentity) {
    CRC32 hash = new CRC32();
    hash.update(tableIdentity.getBytes(UTF_8));
    return withTag(sixDigits(hash.getValue()));
  }

  /** A new run on the same table. */
  public RunId another() {
    return withTag(tag());
  }

  private static RunId withTag(String tag) {
    String time = Instant.now().toString().replace("-", "").replace(":", "").substring(0, 15);
    return new RunId(time + "-" + tag + sixDigits(ThreadLocalRandom.current().nextLong()));
  }

  private static String sixDigits(long number) {
    return HexFormat.of().toHexDigits(number, 6);
  }

  /** Whether the text is the id of a run on the same table. */
  boolean isSibling(String other) {
    return other.matches(PATTERN) && other.startsWith(tag(), TAG_START);
  }

  String tag() {
    return text.substring(TAG_START, TAG_END);
  }

  /** As in {@code 20270102T0838Z}. */
  String minute() {
    return text.substring(0, 13) + "Z";
  }

  @Override
  public int compareTo(RunId other) {
    return text.compareTo(other.text);
  }

  @Override
  public String toString() {
    return text;
  }
}
