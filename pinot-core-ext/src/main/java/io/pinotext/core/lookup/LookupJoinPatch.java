package io.pinotext.core.lookup;

import io.pinotext.spi.patch.Feature;
import io.pinotext.spi.patch.Patch;
import net.bytebuddy.asm.Advice;
import org.apache.pinot.core.data.manager.offline.DimensionTableDataManager;
import org.apache.pinot.spi.data.readers.PrimaryKey;
import org.jspecify.annotations.Nullable;

/** Checks each key that a lookup join does not find. */
@Patch(
    feature = Feature.SCHEMA_RESOLUTION,
    type = DimensionTableDataManager.class,
    method = "lookupValues")
final class LookupJoinPatch {
  private LookupJoinPatch() {}

  @Advice.OnMethodExit
  static void exit(
      @Advice.This DimensionTableDataManager table,
      @Advice.Argument(0) PrimaryKey key,
      @Advice.Return Object @Nullable [] row) {
    if (row == null) {
      LookupTables.checkMiss(table, key);
    }
  }
}
