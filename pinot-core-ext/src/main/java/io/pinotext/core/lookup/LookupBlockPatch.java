package io.pinotext.core.lookup;

import io.pinotext.spi.patch.Feature;
import io.pinotext.spi.patch.Patch;
import java.util.List;
import net.bytebuddy.asm.Advice;
import org.apache.pinot.core.data.manager.offline.DimensionTableDataManager;
import org.apache.pinot.core.operator.transform.function.LookupTransformFunction;
import org.apache.pinot.spi.data.FieldSpec;

/** Checks each block of a LOOKUP, which takes a value of another type for a missing one. */
@Patch(feature = Feature.SCHEMA_RESOLUTION, type = LookupTransformFunction.class, method = "lookup")
final class LookupBlockPatch {
  private LookupBlockPatch() {}

  @Advice.OnMethodExit(onThrowable = ClassCastException.class)
  static void exit(
      @Advice.FieldValue("_dataManager") DimensionTableDataManager table,
      @Advice.FieldValue("_lookupColumnFieldSpec") FieldSpec value,
      @Advice.FieldValue("_joinValueFieldSpecs") List<FieldSpec> keys) {
    LookupTables.check(table, value, keys);
  }
}
