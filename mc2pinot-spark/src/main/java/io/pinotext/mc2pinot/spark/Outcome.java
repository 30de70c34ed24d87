package io.pinotext.mc2pinot.spark;

import io.pinotext.mc2pinot.failure.BackfillException;
import java.io.Serializable;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How a task ended: with a result, or with a failure that no retry would cure.
 *
 * @param rows the input rows that it read
 * @param share its part of the whole build
 */
record Outcome<R extends Serializable>(
    @Nullable R result, @Nullable BackfillException failure, long rows, double share)
    implements Serializable {

  R resultOrThrow() {
    if (failure != null) {
      throw failure;
    }
    return Objects.requireNonNull(result);
  }
}
