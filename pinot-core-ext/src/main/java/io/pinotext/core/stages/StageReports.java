package io.pinotext.core.stages;

import static java.util.Objects.requireNonNullElse;

import io.pinotext.spi.widening.ResolutionReport;
import java.util.Map;
import java.util.TreeMap;
import org.apache.pinot.spi.utils.builder.TableNameBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Carries servers' reports to the broker of a multi-stage query. Stages pass on nothing but their
 * statistics, so a report rides at the end of the one that is text: a leaf's table name.
 */
public final class StageReports {
  /** The query option by which a broker says that it will take the reports out again. */
  public static final String QUERY_OPTION = "pinotExtStageReports";

  /** A statistic is sent in at most 65,535 bytes, and a character takes up to three. */
  private static final int MAX_LENGTH = 21_000;

  private static final ThreadLocal<Map<String, ResolutionReport>> TAKEN = new ThreadLocal<>();

  private StageReports() {}

  /** What a statistic becomes when {@code next} is merged into it. Pinot would keep only that. */
  public static @Nullable String merge(@Nullable Object current, @Nullable String next) {
    if (!ResolutionReport.isIn((String) current) && !ResolutionReport.isIn(next)) {
      return next;
    }
    ResolutionReport both = new ResolutionReport();
    String currentTable = both.takeFrom((String) current);
    String nextTable = both.takeFrom(next);
    String table = nextTable == null ? currentTable : nextTable;
    String merged = both.appendTo(table);
    // Healing hears of the segments that are left out from later queries.
    while (merged.length() > MAX_LENGTH && both.halveReloadable()) {
      merged = both.appendTo(table);
    }
    return merged.length() > MAX_LENGTH ? table : merged;
  }

  /** From now on, takes the reports out of the statistics that this thread shows. */
  public static void begin() {
    TAKEN.set(new TreeMap<>());
  }

  public static void takeFrom(Map<Object, Object> statistics) {
    Map<String, ResolutionReport> taken = TAKEN.get();
    if (taken != null) {
      statistics.replaceAll(
          (key, value) -> value instanceof String ? take((String) value, taken) : value);
    }
  }

  private static String take(String statistic, Map<String, ResolutionReport> taken) {
    if (!ResolutionReport.isIn(statistic)) {
      return statistic;
    }
    String table = requireNonNullElse(new ResolutionReport().takeFrom(statistic), "");
    taken
        .computeIfAbsent(
            TableNameBuilder.extractRawTableName(table), name -> new ResolutionReport())
        .takeFrom(statistic);
    return table;
  }

  /** The reports taken since {@link #begin}, by table name without its type. */
  public static Map<String, ResolutionReport> end() {
    Map<String, ResolutionReport> taken = TAKEN.get();
    TAKEN.remove();
    return taken;
  }
}
