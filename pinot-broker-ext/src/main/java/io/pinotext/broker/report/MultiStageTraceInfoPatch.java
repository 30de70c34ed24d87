package io.pinotext.broker.report;

import io.pinotext.spi.patch.AddsProperty;
import io.pinotext.spi.patch.Feature;
import io.pinotext.spi.patch.Patch;
import java.util.Map;
import net.bytebuddy.asm.Advice;
import org.apache.pinot.common.response.broker.BrokerResponseNativeV2;
import org.jspecify.annotations.Nullable;

/** Gives a multi-stage response, whose trace info Pinot leaves empty, a place for ours. */
@AddsProperty(
    feature = Feature.SCHEMA_RESOLUTION,
    type = BrokerResponseNativeV2.class,
    name = MultiStageQuery.TRACE_INFO,
    accessors = false)
@Patch(
    feature = Feature.SCHEMA_RESOLUTION,
    type = BrokerResponseNativeV2.class,
    method = "getTraceInfo")
final class MultiStageTraceInfoPatch {
  @Advice.OnMethodExit
  @SuppressWarnings("UnusedVariable") // Assigning the parameter sets the method's result.
  static void exit(
      @Advice.FieldValue("_" + MultiStageQuery.TRACE_INFO) @Nullable Object own,
      @Advice.Return(readOnly = false) Map<?, ?> traceInfo) {
    if (own != null) {
      traceInfo = (Map<?, ?>) own;
    }
  }
}
