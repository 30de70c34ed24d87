package io.pinotext.core.lookup;

import io.pinotext.spi.patch.Feature;
import io.pinotext.spi.patch.Patch;
import net.bytebuddy.asm.Advice;
import org.apache.pinot.core.data.manager.offline.DimensionTableDataManager;
import org.jspecify.annotations.Nullable;

/** Brings a dimension table up to its schema as LOOKUP, or a lookup join, asks for it. */
@Patch(
    feature = Feature.SCHEMA_RESOLUTION,
    type = DimensionTableDataManager.class,
    method = "getInstanceByTableName")
final class FindLookupTablePatch {
  private FindLookupTablePatch() {}

  @Advice.OnMethodExit
  static void exit(@Advice.Return @Nullable DimensionTableDataManager table) {
    LookupTables.prepare(table);
  }
}
