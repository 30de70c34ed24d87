package io.pinotext.segment.override;

import io.pinotext.spi.patch.Feature;
import io.pinotext.spi.patch.Patch;
import net.bytebuddy.asm.Advice;
import org.apache.pinot.segment.local.realtime.impl.RealtimeSegmentConfig;
import org.apache.pinot.segment.local.segment.index.loader.IndexLoadingConfig;

/** Gives a new consuming segment its overridden indexes. */
@Patch(
    feature = Feature.CONSUMING_OVERRIDE,
    type = RealtimeSegmentConfig.Builder.class,
    method = Patch.CONSTRUCTOR,
    parameters = IndexLoadingConfig.class)
final class DispatchPatch {
  private DispatchPatch() {}

  @Advice.OnMethodExit
  static void exit(
      @Advice.This RealtimeSegmentConfig.Builder builder,
      @Advice.Argument(0) IndexLoadingConfig loading) {
    ConsumingDispatch.apply(builder, loading);
  }
}
