package io.pinotext.controller.schema;

import io.pinotext.spi.patch.Feature;
import io.pinotext.spi.patch.Patch;
import net.bytebuddy.asm.Advice;
import org.apache.pinot.controller.helix.core.PinotHelixResourceManager;
import org.apache.pinot.spi.data.Schema;

/** Refreshes the servers after {@code POST /schemas?override=true}. */
@Patch(
    feature = Feature.SCHEMA_RESOLUTION,
    type = PinotHelixResourceManager.class,
    method = "addSchema",
    parameters = {Schema.class, boolean.class, boolean.class})
final class RefreshOnOverridePatch {
  @Advice.OnMethodEnter(skipOn = Advice.OnNonDefaultValue.class)
  static boolean enter(
      @Advice.This PinotHelixResourceManager cluster,
      @Advice.Argument(0) Schema schema,
      @Advice.Argument(1) boolean override,
      @Advice.Argument(2) boolean force)
      throws Exception {
    return override && ServerRefresh.overrideSchema(cluster, schema, force);
  }
}
