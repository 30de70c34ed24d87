package io.pinotext.mc2pinot.stage;

import io.pinotext.mc2pinot.build.SegmentNamer;
import io.pinotext.mc2pinot.controller.TableName;
import java.io.Serializable;
import java.util.Collection;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.pinot.spi.config.table.TableType;
import org.jspecify.annotations.Nullable;

/**
 * The names of one key's segments. Read from the right, a name has one key, so that key {@code a}
 * never claims the segments of {@code a_1}.
 */
public record SegmentNames(TableName table, String key) implements Serializable {
  private static final String REALTIME_PREFIX = "mc2pinot";

  /** Names of a run's own, as lineage cannot replace a segment with one of the same name. */
  public SegmentNamer of(RunId run) {
    return (sequence, partition) -> name(run, sequence, partition);
  }

  /** The names that optimus-mc2pinot gives, which are the same in each run. */
  public SegmentNamer plain() {
    return (sequence, partition) -> prefix() + sequence;
  }

  private String name(RunId run, int sequence, @Nullable Integer partition) {
    String suffix = sequence + "_" + run;
    if (table.type() == TableType.OFFLINE) {
      return prefix() + suffix;
    }
    // Pinot picks the servers of an uploaded realtime segment by the partition in its name.
    return String.join(
        "__",
        REALTIME_PREFIX,
        tableInRealtimeName(),
        Integer.toString(partition == null ? sequence : partition),
        run.minute(),
        key + "_" + suffix);
  }

  /** Those of the names that belong to this key, whichever tool wrote them. */
  public Set<String> select(Collection<String> names) {
    String realtime =
        Pattern.quote(REALTIME_PREFIX + "__" + tableInRealtimeName() + "__")
            + "\\d+__\\d{8}T\\d{4}Z__"
            + Pattern.quote(key + "_");
    Pattern pattern =
        Pattern.compile(
            "(" + Pattern.quote(prefix()) + "|" + realtime + ")\\d+(_" + RunId.PATTERN + ")?");
    Set<String> selected = new TreeSet<>();
    names.stream().filter(pattern.asMatchPredicate()).forEach(selected::add);
    return selected;
  }

  public static boolean isOfRun(String name, RunId run) {
    return name.endsWith("_" + run);
  }

  /** A name that every run of the key puts into its lineage entry, and that no segment has. */
  public String lock() {
    return prefix() + "lock";
  }

  /** Like {@link #lock()}, but of one run alone. */
  public String lock(RunId run) {
    return lock() + "_" + run;
  }

  private String prefix() {
    return table + "_" + key + "_";
  }

  private String tableInRealtimeName() {
    return StringUtils.strip(table.raw(), "_");
  }
}
