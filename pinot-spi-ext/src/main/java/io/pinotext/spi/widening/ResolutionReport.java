package io.pinotext.spi.widening;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.pinot.spi.utils.JsonUtils;
import org.jspecify.annotations.Nullable;

/**
 * What a server did about a changed schema in one query. The server fills the collections, and the
 * broker reads them. Not thread-safe.
 *
 * <p>It travels at the end of the response's {@code traceInfo} metadata: a response cannot carry a
 * key that Pinot does not know, and a stock broker ignores this one unless the query is traced.
 */
public final class ResolutionReport {
  /** How many segments of a table a server names at most, to keep responses small. */
  public static final int SEGMENT_LIMIT = 100;

  /** Trace info is JSON on one line, so it cannot contain this. */
  private static final String MARKER = "\npinot-ext-resolution-v1 ";

  /** The trace info of a server that has the agent and nothing to report. */
  private static final String NOTHING = MARKER + "{}";

  private final SortedSet<String> resolvedColumns = new TreeSet<>();
  private final SortedSet<String> refusedColumns = new TreeSet<>();
  private final SortedSet<String> underivedColumns = new TreeSet<>();
  private final SortedMap<String, SortedSet<String>> reloadableSegments = new TreeMap<>();

  /** The queried columns that some segment lacks or stores in another type. */
  public SortedSet<String> resolvedColumns() {
    return resolvedColumns;
  }

  /** The columns for which the query was refused. The response has an error for them too. */
  public SortedSet<String> refusedColumns() {
    return refusedColumns;
  }

  /** The columns that an ingestion transform derives, and that some segment has no values for. */
  public SortedSet<String> underivedColumns() {
    return underivedColumns;
  }

  /** By table name with type, the immutable segments that lack a queried column. */
  public SortedMap<String, SortedSet<String>> reloadableSegments() {
    return reloadableSegments;
  }

  public void addReloadable(String tableNameWithType, String segment) {
    reloadableSegments.computeIfAbsent(tableNameWithType, table -> new TreeSet<>()).add(segment);
  }

  /** Drops half of each table's segments, and returns whether there were any. */
  public boolean halveReloadable() {
    boolean any = !reloadableSegments.isEmpty();
    for (SortedSet<String> segments : reloadableSegments.values()) {
      segments.tailSet(List.copyOf(segments).get(segments.size() / 2)).clear();
    }
    reloadableSegments.values().removeIf(SortedSet::isEmpty);
    return any;
  }

  public boolean isEmpty() {
    return resolvedColumns.isEmpty()
        && refusedColumns.isEmpty()
        && underivedColumns.isEmpty()
        && reloadableSegments.isEmpty();
  }

  /** The trace info with an empty report at its end, which shows that the server has the agent. */
  public static String appendNothingTo(@Nullable String traceInfo) {
    return traceInfo == null ? NOTHING : traceInfo + NOTHING;
  }

  public static boolean isIn(@Nullable String traceInfo) {
    return traceInfo != null && traceInfo.contains(MARKER);
  }

  /** The trace info with this report at its end. */
  public String appendTo(@Nullable String traceInfo) {
    Map<String, Object> fields =
        Map.of(
            "resolved", resolvedColumns,
            "refused", refusedColumns,
            "underived", underivedColumns,
            "reloadable", reloadableSegments);
    try {
      return (traceInfo == null ? "" : traceInfo) + MARKER + JsonUtils.objectToString(fields);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Adds the report in a server's trace info, if there is one, to this one.
   *
   * @return the trace info without the report, or null if that leaves nothing
   */
  public @Nullable String takeFrom(@Nullable String traceInfo) {
    if (NOTHING.equals(traceInfo)) {
      return null;
    }
    int start = traceInfo == null ? -1 : traceInfo.indexOf(MARKER);
    if (traceInfo == null || start < 0) {
      return traceInfo;
    }
    Map<?, ?> fields;
    try {
      fields = JsonUtils.stringToObject(traceInfo.substring(start + MARKER.length()), Map.class);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    addNames(fields.get("resolved"), resolvedColumns);
    addNames(fields.get("refused"), refusedColumns);
    addNames(fields.get("underived"), underivedColumns);
    if (fields.get("reloadable") instanceof Map) {
      ((Map<?, ?>) fields.get("reloadable"))
          .forEach(
              (table, segments) ->
                  addNames(
                      segments,
                      reloadableSegments.computeIfAbsent((String) table, name -> new TreeSet<>())));
    }
    return start == 0 ? null : traceInfo.substring(0, start);
  }

  private static void addNames(@Nullable Object names, Collection<String> into) {
    if (names instanceof List) {
      ((List<?>) names).forEach(name -> into.add((String) name));
    }
  }
}
