package io.pinotext.broker.reduce;

import io.pinotext.spi.patch.Feature;
import io.pinotext.spi.patch.Patch;
import java.util.Map;
import net.bytebuddy.asm.Advice;
import org.apache.pinot.common.datatable.DataTable;
import org.apache.pinot.common.metrics.BrokerMetrics;
import org.apache.pinot.common.request.BrokerRequest;
import org.apache.pinot.common.response.broker.BrokerResponseNative;
import org.apache.pinot.core.query.reduce.BrokerReduceService;
import org.apache.pinot.core.transport.ServerRoutingInstance;

/** Aligns the responses that came by Netty, and reports on the answer. */
@Patch(
    feature = Feature.SCHEMA_RESOLUTION,
    type = BrokerReduceService.class,
    method = "reduceOnDataTable",
    parameters = {
      BrokerRequest.class,
      BrokerRequest.class,
      Map.class,
      long.class,
      BrokerMetrics.class
    })
final class ReducePatch {
  @Advice.OnMethodEnter
  static ResolvingReduce enter(
      @Advice.Argument(1) BrokerRequest serverRequest,
      @Advice.Argument(2) Map<ServerRoutingInstance, DataTable> responses) {
    return ResolvingReduce.before(serverRequest, responses);
  }

  @Advice.OnMethodExit
  static void exit(
      @Advice.Enter ResolvingReduce reduce,
      @Advice.Return BrokerResponseNative answer,
      @Advice.Argument(4) BrokerMetrics metrics) {
    reduce.after(answer, metrics);
  }
}
