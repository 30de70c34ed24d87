package io.pinotext.spi.override;

import io.pinotext.spi.patch.Feature;
import io.pinotext.spi.patch.Patch;
import net.bytebuddy.asm.Advice;
import org.apache.pinot.spi.config.table.FieldConfig;
import org.jspecify.annotations.Nullable;

/** Copies the override into a builder that starts from a field config. */
@Patch(
    feature = Feature.CONSUMING_OVERRIDE,
    type = FieldConfig.Builder.class,
    method = Patch.CONSTRUCTOR,
    parameters = FieldConfig.class)
final class BuilderCopyPatch {
  private BuilderCopyPatch() {}

  @Advice.OnMethodExit
  @SuppressWarnings("UnusedVariable") // The assignment becomes a write to the field.
  static void exit(
      @Advice.Argument(0) FieldConfig original,
      @Advice.FieldValue(value = OverrideField.NAME, readOnly = false) @Nullable Object override) {
    override = OverrideField.read(original);
  }
}
