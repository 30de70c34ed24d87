package io.pinotext.core.resolution;

import io.pinotext.spi.patch.Feature;
import io.pinotext.spi.patch.Patch;
import net.bytebuddy.asm.Advice;
import org.apache.pinot.core.data.manager.BaseTableDataManager;
import org.apache.pinot.segment.local.data.manager.SegmentDataManager;

/** Sees each segment before queries do. */
@Patch(
    feature = Feature.SCHEMA_RESOLUTION,
    type = BaseTableDataManager.class,
    method = "registerSegment",
    parameters = {String.class, SegmentDataManager.class})
final class RegisterSegmentPatch {
  private RegisterSegmentPatch() {}

  @Advice.OnMethodEnter
  static void enter(
      @Advice.This BaseTableDataManager table, @Advice.Argument(1) SegmentDataManager segment) {
    QueryResolution.register(table, segment);
  }
}
