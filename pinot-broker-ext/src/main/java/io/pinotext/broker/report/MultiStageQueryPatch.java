package io.pinotext.broker.report;

import io.pinotext.spi.patch.Feature;
import io.pinotext.spi.patch.Patch;
import net.bytebuddy.asm.Advice;
import org.apache.pinot.broker.requesthandler.MultiStageBrokerRequestHandler;
import org.apache.pinot.common.metrics.BrokerMetrics;
import org.apache.pinot.common.response.BrokerResponse;
import org.apache.pinot.sql.parsers.SqlNodeAndOptions;
import org.jspecify.annotations.Nullable;

/** Collects the servers' reports around a multi-stage query. */
@Patch(
    feature = Feature.SCHEMA_RESOLUTION,
    type = MultiStageBrokerRequestHandler.class,
    method = "handleRequest")
final class MultiStageQueryPatch {
  @Advice.OnMethodEnter
  static void enter(@Advice.Argument(2) SqlNodeAndOptions query) {
    MultiStageQuery.begin(query);
  }

  @Advice.OnMethodExit(onThrowable = Throwable.class)
  static void exit(
      @Advice.Return @Nullable BrokerResponse answer,
      @Advice.FieldValue("_brokerMetrics") BrokerMetrics metrics) {
    MultiStageQuery.end(answer, metrics);
  }
}
