package io.pinotext.core.lookup;

import io.pinotext.spi.patch.AddsProperty;
import io.pinotext.spi.patch.Feature;
import io.pinotext.spi.patch.Patch;
import net.bytebuddy.asm.Advice;
import org.apache.pinot.core.data.manager.offline.DimensionTableDataManager;

/** Notes the schema under which a dimension table's rows are loaded. */
@AddsProperty(
    feature = Feature.SCHEMA_RESOLUTION,
    type = DimensionTableDataManager.class,
    name = LookupTables.PROPERTY,
    accessors = false)
@Patch(
    feature = Feature.SCHEMA_RESOLUTION,
    type = DimensionTableDataManager.class,
    method = LookupTables.LOAD_METHOD)
final class LoadLookupTablePatch {
  private LoadLookupTablePatch() {}

  @Advice.OnMethodEnter
  static void enter(@Advice.This DimensionTableDataManager table) {
    LookupTables.beginLoad(table);
  }

  @Advice.OnMethodExit(onThrowable = Throwable.class)
  static void exit(@Advice.This DimensionTableDataManager table, @Advice.Return boolean loaded) {
    LookupTables.endLoad(table, loaded);
  }
}
