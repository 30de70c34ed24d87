package io.pinotext.broker.report;

import io.pinotext.core.stages.StageReports;
import io.pinotext.spi.patch.AddedFields;
import java.lang.invoke.VarHandle;
import java.util.Map;
import java.util.TreeMap;
import org.apache.pinot.common.metrics.BrokerMetrics;
import org.apache.pinot.common.response.BrokerResponse;
import org.apache.pinot.common.response.broker.BrokerResponseNativeV2;
import org.apache.pinot.sql.parsers.SqlNodeAndOptions;
import org.jspecify.annotations.Nullable;

/** Asks the servers of a multi-stage query for their reports, and publishes them. */
public final class MultiStageQuery {
  static final String TRACE_INFO = "resolutionTraceInfo";

  private static final VarHandle TRACE_INFO_OF =
      AddedFields.of(BrokerResponseNativeV2.class, TRACE_INFO);

  private MultiStageQuery() {}

  public static void begin(SqlNodeAndOptions query) {
    query.getOptions().put(StageReports.QUERY_OPTION, "true");
    StageReports.begin();
  }

  /** Takes null if the query threw. */
  public static void end(@Nullable BrokerResponse answer, BrokerMetrics metrics) {
    Map<String, String> traceInfo = new TreeMap<>();
    StageReports.end()
        .forEach(
            (table, report) ->
                Outcome.publish(table, report, false, table + ".", traceInfo, metrics));
    if (!traceInfo.isEmpty() && answer instanceof BrokerResponseNativeV2) {
      TRACE_INFO_OF.setVolatile((BrokerResponseNativeV2) answer, (Object) traceInfo);
    }
  }
}
