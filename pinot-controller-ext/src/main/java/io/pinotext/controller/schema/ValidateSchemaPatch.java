package io.pinotext.controller.schema;

import io.pinotext.spi.patch.Feature;
import io.pinotext.spi.patch.Patch;
import net.bytebuddy.asm.Advice;
import org.apache.pinot.controller.api.resources.PinotSchemaRestletResource;
import org.apache.pinot.controller.helix.core.PinotHelixResourceManager;
import org.apache.pinot.spi.data.Schema;

/** Refuses a changed key while {@code /schemas} validates, where the reason reaches the user. */
@Patch(
    feature = Feature.SCHEMA_RESOLUTION,
    type = PinotSchemaRestletResource.class,
    method = "validateSchemaInternal")
final class ValidateSchemaPatch {
  @Advice.OnMethodExit
  static void exit(
      @Advice.FieldValue("_pinotHelixResourceManager") PinotHelixResourceManager cluster,
      @Advice.Argument(0) Schema proposed) {
    KeyColumns.validate(cluster, proposed, null);
  }
}
