package io.pinotext.mc2pinot.preflight;

import io.pinotext.mc2pinot.failure.BackfillException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value that several checks need. It is worked out once, and so is its failure. */
final class Once<T> {
  private final Supplier<T> supplier;
  private @Nullable T value;
  private @Nullable BackfillException failure;

  Once(Supplier<T> supplier) {
    this.supplier = supplier;
  }

  T get() {
    if (failure != null) {
      throw failure;
    }
    try {
      if (value == null) {
        value = supplier.get();
      }
      return value;
    } catch (BackfillException e) {
      failure = e;
      throw e;
    }
  }
}
