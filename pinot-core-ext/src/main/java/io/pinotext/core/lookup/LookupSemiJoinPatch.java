package io.pinotext.core.lookup;

import io.pinotext.spi.patch.Feature;
import io.pinotext.spi.patch.Patch;
import net.bytebuddy.asm.Advice;
import org.apache.pinot.core.data.manager.offline.DimensionTableDataManager;
import org.apache.pinot.spi.data.readers.PrimaryKey;

/** Checks each key that a lookup semi-join or anti-join does not find. */
@Patch(
    feature = Feature.SCHEMA_RESOLUTION,
    type = DimensionTableDataManager.class,
    method = "containsKey")
final class LookupSemiJoinPatch {
  private LookupSemiJoinPatch() {}

  @Advice.OnMethodExit
  static void exit(
      @Advice.This DimensionTableDataManager table,
      @Advice.Argument(0) PrimaryKey key,
      @Advice.Return boolean found) {
    if (!found) {
      LookupTables.checkMiss(table, key);
    }
  }
}
