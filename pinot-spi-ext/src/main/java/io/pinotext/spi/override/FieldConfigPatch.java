package io.pinotext.spi.override;

import io.pinotext.spi.patch.AddsProperty;
import io.pinotext.spi.patch.Feature;
import org.apache.pinot.spi.config.table.FieldConfig;

/** Keeps the override in a field config's JSON. It is a tree, so reading it never throws. */
@AddsProperty(
    feature = Feature.CONSUMING_OVERRIDE,
    type = FieldConfig.class,
    name = ConsumingOverride.PROPERTY,
    typeOfField = "_indexes")
final class FieldConfigPatch {
  private FieldConfigPatch() {}
}
