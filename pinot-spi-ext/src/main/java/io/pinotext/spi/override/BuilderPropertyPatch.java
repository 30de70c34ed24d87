package io.pinotext.spi.override;

import io.pinotext.spi.patch.AddsProperty;
import io.pinotext.spi.patch.Feature;
import org.apache.pinot.spi.config.table.FieldConfig;

/** Gives a field config's builder a place for the override. */
@AddsProperty(
    feature = Feature.CONSUMING_OVERRIDE,
    type = FieldConfig.Builder.class,
    name = ConsumingOverride.PROPERTY)
final class BuilderPropertyPatch {
  private BuilderPropertyPatch() {}
}
