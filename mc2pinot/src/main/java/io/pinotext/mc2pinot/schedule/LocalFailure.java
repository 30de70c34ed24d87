package io.pinotext.mc2pinot.schedule;

import com.google.common.base.Throwables;
import io.pinotext.mc2pinot.failure.BackfillException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.Callable;

/** Says what to change when the machine, not the input, stops a task. */
public final class LocalFailure {
  private LocalFailure() {}

  /** Runs a task's body, and turns a full heap or disk into a {@link BackfillException}. */
  public static <R> R guard(Callable<R> body) {
    try {
      return body.call();
    } catch (Exception | OutOfMemoryError | InternalError e) {
      throw explain(e);
    }
  }

  static RuntimeException explain(Throwable failure) {
    if (Throwables.getRootCause(failure) instanceof OutOfMemoryError) {
      return new BackfillException(
          BackfillException.Category.SETTINGS,
          "A segment does not fit the heap of %d MB."
              .formatted(Runtime.getRuntime().maxMemory() >> 20),
          "Make segments smaller with a higher --segment-count or a lower --segment-size-mb, or"
              + " give Java more heap with -Xmx.",
          failure);
    }
    // A full disk shows as an InternalError when the file is memory-mapped.
    if (failure instanceof IOException
        || failure instanceof UncheckedIOException
        || failure instanceof InternalError) {
      return BackfillException.service(
          "A local file cannot be written or read: " + failure.getMessage() + ".",
          "Free disk space, or point --work-dir at a larger disk.",
          failure);
    }
    Throwables.throwIfInstanceOf(failure, Error.class);
    return failure instanceof RuntimeException known ? known : new IllegalStateException(failure);
  }
}
