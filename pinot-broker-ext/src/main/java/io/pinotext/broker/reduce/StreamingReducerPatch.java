package io.pinotext.broker.reduce;

import io.pinotext.spi.patch.Feature;
import io.pinotext.spi.patch.Patch;
import net.bytebuddy.asm.Advice;
import org.apache.pinot.core.query.reduce.ResultReducerFactory;
import org.apache.pinot.core.query.reduce.StreamingReducer;
import org.apache.pinot.core.query.request.context.QueryContext;

/** Aligns the blocks that come by gRPC streaming. */
@Patch(
    feature = Feature.SCHEMA_RESOLUTION,
    type = ResultReducerFactory.class,
    method = "getStreamingReducer")
final class StreamingReducerPatch {
  @Advice.OnMethodExit
  @SuppressWarnings("UnusedVariable")
  static void exit(
      @Advice.Argument(0) QueryContext query,
      @Advice.Return(readOnly = false) StreamingReducer reducer) {
    reducer = new ResolvingStreamingReducer(query, reducer);
  }
}
