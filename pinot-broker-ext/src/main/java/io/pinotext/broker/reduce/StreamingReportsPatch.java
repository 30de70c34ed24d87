package io.pinotext.broker.reduce;

import io.pinotext.spi.patch.Feature;
import io.pinotext.spi.patch.Patch;
import net.bytebuddy.asm.Advice;
import org.apache.pinot.core.query.reduce.ExecutionStatsAggregator;
import org.apache.pinot.core.query.reduce.StreamingReduceService;
import org.apache.pinot.core.query.reduce.StreamingReducer;

/** Collects the servers' reports from gRPC streams. */
@Patch(
    feature = Feature.SCHEMA_RESOLUTION,
    type = StreamingReduceService.class,
    method = "processIterativeServerResponse")
final class StreamingReportsPatch {
  @Advice.OnMethodEnter
  @SuppressWarnings("UnusedVariable")
  static void enter(
      @Advice.Argument(0) StreamingReducer reducer,
      @Advice.Argument(value = 4, readOnly = false) ExecutionStatsAggregator aggregator) {
    aggregator = ResolvingStreamingReducer.takingReports(reducer, aggregator);
  }
}
