package io.pinotext.broker.report;

import io.pinotext.broker.healing.Healer;
import io.pinotext.segment.metrics.TableMeter;
import io.pinotext.spi.widening.ResolutionReport;
import java.util.Map;
import java.util.Set;
import org.apache.pinot.common.metrics.BrokerMetrics;

/** Tells the user, the metrics and the healer what a query has resolved or refused. */
public final class Outcome {
  private Outcome() {}

  /**
   * @param refused whether the broker itself refused the query
   * @param prefix what goes before each column's name in the trace info
   */
  public static void publish(
      String table,
      ResolutionReport report,
      boolean refused,
      String prefix,
      Map<String, String> traceInfo,
      BrokerMetrics metrics) {
    if (refused || !report.refusedColumns().isEmpty()) {
      TableMeter.REFUSED_QUERIES.count(metrics, table);
    } else if (!report.resolvedColumns().isEmpty()) {
      name(report.resolvedColumns(), prefix, "resolvedColumns", traceInfo);
      TableMeter.RESOLVED_QUERIES.count(metrics, table);
    }
    name(report.underivedColumns(), prefix, "columnsAwaitingReload", traceInfo);
    report.reloadableSegments().forEach(Healer::offer);
  }

  private static void name(
      Set<String> columns, String prefix, String key, Map<String, String> traceInfo) {
    if (!columns.isEmpty()) {
      traceInfo.merge(
          key, prefix + String.join("," + prefix, columns), (left, right) -> left + "," + right);
    }
  }
}
