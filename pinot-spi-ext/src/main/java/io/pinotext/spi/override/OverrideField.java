package io.pinotext.spi.override;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.apache.pinot.spi.config.table.FieldConfig;
import org.jspecify.annotations.Nullable;

/** The field that {@link FieldConfigPatch} adds, for the patches on the builder. Not an API. */
public final class OverrideField {
  static final String NAME = "_" + ConsumingOverride.PROPERTY;

  private static final VarHandle FIELD = find();

  private OverrideField() {}

  public static @Nullable Object read(FieldConfig fieldConfig) {
    return FIELD.getVolatile(fieldConfig);
  }

  public static void write(FieldConfig fieldConfig, @Nullable Object jsonNode) {
    FIELD.setVolatile(fieldConfig, jsonNode);
  }

  private static VarHandle find() {
    try {
      return MethodHandles.privateLookupIn(FieldConfig.class, MethodHandles.lookup())
          .unreflectVarHandle(FieldConfig.class.getDeclaredField(NAME));
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("FieldConfig was loaded without the agent's patch", e);
    }
  }
}
