package io.pinotext.spi.override;

import io.pinotext.spi.patch.Feature;
import io.pinotext.spi.patch.Patch;
import net.bytebuddy.asm.Advice;
import org.apache.pinot.spi.config.table.FieldConfig;
import org.jspecify.annotations.Nullable;

/** Hands a builder's override to the field config that it builds. */
@Patch(feature = Feature.CONSUMING_OVERRIDE, type = FieldConfig.Builder.class, method = "build")
final class BuilderBuildPatch {
  private BuilderBuildPatch() {}

  @Advice.OnMethodExit
  static void exit(
      @Advice.Return FieldConfig built,
      @Advice.FieldValue(OverrideField.NAME) @Nullable Object override) {
    OverrideField.write(built, override);
  }
}
