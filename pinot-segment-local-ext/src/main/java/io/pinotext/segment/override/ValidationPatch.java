package io.pinotext.segment.override;

import io.pinotext.spi.patch.Feature;
import io.pinotext.spi.patch.Patch;
import net.bytebuddy.asm.Advice;
import org.apache.pinot.segment.local.utils.TableConfigUtils;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.Schema;
import org.jspecify.annotations.Nullable;

/** Refuses an unsafe override wherever the controller validates a table config or a schema. */
@Patch(
    feature = Feature.CONSUMING_OVERRIDE,
    type = TableConfigUtils.class,
    method = "validate",
    parameters = {TableConfig.class, Schema.class, String.class})
final class ValidationPatch {
  private ValidationPatch() {}

  @Advice.OnMethodExit
  static void exit(
      @Advice.Argument(0) TableConfig tableConfig,
      @Advice.Argument(1) Schema schema,
      @Advice.Argument(2) @Nullable String typesToSkip) {
    ConsumingShapes.validate(tableConfig, schema, typesToSkip);
  }
}
