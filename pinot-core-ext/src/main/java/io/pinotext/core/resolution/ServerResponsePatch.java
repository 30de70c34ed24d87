package io.pinotext.core.resolution;

import io.pinotext.spi.patch.Feature;
import io.pinotext.spi.patch.Patch;
import java.util.concurrent.ExecutorService;
import net.bytebuddy.asm.Advice;
import org.apache.pinot.common.metrics.ServerMetrics;
import org.apache.pinot.core.operator.blocks.InstanceResponseBlock;
import org.apache.pinot.core.query.executor.ResultsBlockStreamer;
import org.apache.pinot.core.query.executor.ServerQueryExecutorV1Impl;
import org.apache.pinot.core.query.request.ServerQueryRequest;

/** Adds what was resolved or refused to a server's response, and to its metrics. */
@Patch(
    feature = Feature.SCHEMA_RESOLUTION,
    type = ServerQueryExecutorV1Impl.class,
    method = "execute",
    parameters = {ServerQueryRequest.class, ExecutorService.class, ResultsBlockStreamer.class})
final class ServerResponsePatch {
  private ServerResponsePatch() {}

  @Advice.OnMethodExit
  static void exit(
      @Advice.Argument(0) ServerQueryRequest request,
      @Advice.Return InstanceResponseBlock response,
      @Advice.FieldValue("_serverMetrics") ServerMetrics metrics) {
    Reports.send(request, response, metrics);
  }
}
