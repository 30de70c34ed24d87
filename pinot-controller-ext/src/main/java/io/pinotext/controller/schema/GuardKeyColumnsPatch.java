package io.pinotext.controller.schema;

import io.pinotext.spi.patch.Feature;
import io.pinotext.spi.patch.Patch;
import net.bytebuddy.asm.Advice;
import org.apache.pinot.common.exception.SchemaBackwardIncompatibleException;
import org.apache.pinot.controller.helix.core.PinotHelixResourceManager;
import org.apache.pinot.spi.data.Schema;

/** Guards the one method through which every route replaces a schema. */
@Patch(
    feature = Feature.SCHEMA_RESOLUTION,
    type = PinotHelixResourceManager.class,
    method = "updateSchema",
    parameters = {Schema.class, Schema.class, boolean.class})
final class GuardKeyColumnsPatch {
  @Advice.OnMethodEnter
  static void enter(
      @Advice.This PinotHelixResourceManager cluster,
      @Advice.Argument(0) Schema proposed,
      @Advice.Argument(1) Schema current)
      throws SchemaBackwardIncompatibleException {
    KeyColumns.requireUnchanged(cluster, current, proposed);
  }
}
