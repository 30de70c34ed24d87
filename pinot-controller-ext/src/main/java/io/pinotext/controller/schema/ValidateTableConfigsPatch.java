package io.pinotext.controller.schema;

import io.pinotext.spi.patch.Feature;
import io.pinotext.spi.patch.Patch;
import net.bytebuddy.asm.Advice;
import org.apache.pinot.controller.api.resources.TableConfigsRestletResource;
import org.apache.pinot.controller.helix.core.PinotHelixResourceManager;
import org.apache.pinot.spi.config.TableConfigs;

/** Refuses a changed key while {@code /tableConfigs} validates, so that the status is 400. */
@Patch(
    feature = Feature.SCHEMA_RESOLUTION,
    type = TableConfigsRestletResource.class,
    method = "validateConfig",
    parameters = {TableConfigs.class, String.class, String.class})
final class ValidateTableConfigsPatch {
  @Advice.OnMethodExit
  static void exit(
      @Advice.FieldValue("_pinotHelixResourceManager") PinotHelixResourceManager cluster,
      @Advice.Argument(0) TableConfigs proposed,
      @Advice.Argument(1) String database) {
    KeyColumns.validate(cluster, proposed.getSchema(), database);
  }
}
