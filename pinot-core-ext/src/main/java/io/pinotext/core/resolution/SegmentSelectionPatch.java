package io.pinotext.core.resolution;

import io.pinotext.spi.patch.Feature;
import io.pinotext.spi.patch.Patch;
import net.bytebuddy.asm.Advice;
import org.apache.pinot.core.query.executor.SingleTableExecutionInfo;
import org.apache.pinot.core.query.request.context.QueryContext;

/** Gives a query the table's current schema before its segments are pruned. */
@Patch(
    feature = Feature.SCHEMA_RESOLUTION,
    type = SingleTableExecutionInfo.class,
    method = "getSelectedSegmentsInfo")
final class SegmentSelectionPatch {
  private SegmentSelectionPatch() {}

  @Advice.OnMethodEnter
  static void enter(
      @Advice.This SingleTableExecutionInfo table, @Advice.Argument(0) QueryContext query) {
    QueryResolution.prepare(table.getTableDataManager(), table.getIndexSegments(), query);
  }
}
