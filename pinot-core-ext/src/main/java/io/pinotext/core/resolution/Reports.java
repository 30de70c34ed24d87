package io.pinotext.core.resolution;

import io.pinotext.core.stages.StageReports;
import io.pinotext.segment.metrics.TableMeter;
import io.pinotext.segment.resolution.Refusal;
import io.pinotext.spi.widening.ResolutionReport;
import io.pinotext.spi.widening.SchemaFingerprint;
import org.apache.pinot.common.datatable.DataTable.MetadataKey;
import org.apache.pinot.common.metrics.ServerMetrics;
import org.apache.pinot.core.operator.blocks.InstanceResponseBlock;
import org.apache.pinot.core.query.request.ServerQueryRequest;
import org.apache.pinot.core.query.request.context.QueryContext;

/** Keeps a query's {@link ResolutionReport} while it runs, then counts it and sends it. */
public final class Reports {
  private static final String KEY = "pinot-ext";
  private static final String TRACE_INFO = MetadataKey.TRACE_INFO.getName();

  /**
   * Whether this thread's query may have a report. Looking for one takes a JVM-wide lock inside
   * Pinot, which a query on an unchanged table should not pay for.
   */
  private static final ThreadLocal<Boolean> BEGUN = ThreadLocal.withInitial(() -> false);

  private Reports() {}

  static ResolutionReport of(QueryContext query) {
    BEGUN.set(true);
    return query.getOrComputeSharedValue(
        ResolutionReport.class, KEY, key -> new ResolutionReport());
  }

  public static void send(
      ServerQueryRequest request, InstanceResponseBlock response, ServerMetrics metrics) {
    QueryContext query = request.getQueryContext();
    ResolutionReport report =
        BEGUN.get()
            ? query.getOrComputeSharedValue(ResolutionReport.class, KEY, key -> null)
            : null;
    BEGUN.set(false);
    boolean brokerHasAgent = query.getQueryOptions().containsKey(SchemaFingerprint.QUERY_OPTION);
    String trace = response.getResponseMetadata().get(TRACE_INFO);
    if (report == null || report.isEmpty()) {
      if (brokerHasAgent) {
        response.addMetadata(TRACE_INFO, ResolutionReport.appendNothingTo(trace));
      }
      return;
    }
    for (String error : response.getExceptions().values()) {
      for (String column : report.resolvedColumns()) {
        if (error != null && Refusal.isOf(column, error)) {
          report.refusedColumns().add(column);
        }
      }
    }
    report.resolvedColumns().removeAll(report.refusedColumns());
    if (!report.refusedColumns().isEmpty()) {
      TableMeter.REFUSED_QUERIES.count(metrics, request.getTableNameWithType());
    } else if (!report.resolvedColumns().isEmpty()) {
      TableMeter.RESOLVED_QUERIES.count(metrics, request.getTableNameWithType());
    }
    if (query.getQueryOptions().containsKey(StageReports.QUERY_OPTION)) {
      response.addMetadata(MetadataKey.TABLE.getName(), report.appendTo(null));
    }
    // A broker without the agent would show the report as part of the trace.
    if (!request.isEnableTrace() || brokerHasAgent) {
      response.addMetadata(TRACE_INFO, report.appendTo(trace));
    }
  }
}
