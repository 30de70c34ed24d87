package io.pinotext.broker.routing;

import io.pinotext.spi.patch.Feature;
import io.pinotext.spi.patch.Patch;
import net.bytebuddy.asm.Advice;
import org.apache.pinot.broker.routing.segmentpruner.TimeSegmentPruner;
import org.apache.pinot.common.request.BrokerRequest;
import org.apache.pinot.spi.data.DateTimeFormatSpec;

/** Lets the time pruner read literals of the time column's new type. */
@Patch(feature = Feature.SCHEMA_RESOLUTION, type = TimeSegmentPruner.class, method = "prune")
final class TimePrunerPatch {
  @Advice.OnMethodEnter
  @SuppressWarnings("UnusedVariable")
  static void enter(
      @Advice.FieldValue("_tableNameWithType") String table,
      @Advice.FieldValue("_timeColumn") String column,
      @Advice.FieldValue("_timeFormatSpec") DateTimeFormatSpec format,
      @Advice.Argument(value = 0, readOnly = false) BrokerRequest request) {
    request = TimeLiterals.reformat(table, column, format, request);
  }
}
