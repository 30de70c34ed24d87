package io.pinotext.broker.routing;

import io.pinotext.spi.patch.Feature;
import io.pinotext.spi.patch.Patch;
import java.util.Set;
import net.bytebuddy.asm.Advice;
import org.apache.pinot.broker.routing.segmentpruner.MultiPartitionColumnsSegmentPruner;
import org.apache.pinot.common.request.BrokerRequest;
import org.jspecify.annotations.Nullable;

/** Keeps old segments in the routing of a table that is partitioned on several columns. */
@Patch(
    feature = Feature.SCHEMA_RESOLUTION,
    type = MultiPartitionColumnsSegmentPruner.class,
    method = "prune")
final class MultiPartitionPrunerPatch {
  @Advice.OnMethodEnter
  @SuppressWarnings("UnusedVariable")
  static void enter(
      @Advice.FieldValue("_tableNameWithType") String table,
      @Advice.FieldValue("_partitionColumns") Set<String> columns,
      @Advice.Argument(value = 0, readOnly = false) BrokerRequest request) {
    request = PartitionLiterals.respell(table, columns, request);
  }

  /** The Modulo function takes whole numbers only. */
  @Advice.OnMethodExit(onThrowable = NumberFormatException.class)
  @SuppressWarnings("UnusedVariable")
  static void exit(
      @Advice.Argument(1) Set<String> segments,
      @Advice.Return(readOnly = false) Set<String> selected,
      @Advice.Thrown(readOnly = false) @Nullable Throwable notWhole) {
    if (notWhole != null) {
      selected = segments;
      notWhole = null;
    }
  }
}
