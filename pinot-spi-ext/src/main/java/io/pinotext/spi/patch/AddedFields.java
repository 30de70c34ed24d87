package io.pinotext.spi.patch;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** Reaches the fields that {@link AddsProperty} adds, which no source can name. */
public final class AddedFields {
  private AddedFields() {}

  public static VarHandle of(Class<?> type, String property) {
    try {
      return MethodHandles.privateLookupIn(type, MethodHandles.lookup())
          .findVarHandle(type, "_" + property, Object.class);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("The agent has not patched " + type.getName(), e);
    }
  }
}
