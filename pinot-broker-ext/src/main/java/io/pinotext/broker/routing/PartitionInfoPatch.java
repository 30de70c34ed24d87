package io.pinotext.broker.routing;

import io.pinotext.spi.patch.Feature;
import io.pinotext.spi.patch.Patch;
import net.bytebuddy.asm.Advice;
import org.apache.pinot.broker.routing.segmentpartition.SegmentPartitionMetadataManager;

/** Hides from the multi-stage planner the partitions whose column has changed type. */
@Patch(
    feature = Feature.SCHEMA_RESOLUTION,
    type = SegmentPartitionMetadataManager.class,
    method = {"getTablePartitionInfo", "getTablePartitionReplicatedServersInfo"})
final class PartitionInfoPatch {
  @Advice.OnMethodEnter(skipOn = Advice.OnNonDefaultValue.class)
  static boolean enter(
      @Advice.FieldValue("_tableNameWithType") String table,
      @Advice.FieldValue("_partitionColumn") String column) {
    return PartitionedPlans.hasChanged(table, column);
  }
}
