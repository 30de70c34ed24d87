package io.pinotext.mc2pinot.publish;

import io.pinotext.mc2pinot.failure.Stopped;
import java.time.Duration;
import java.util.function.BooleanSupplier;

/** Waits for the cluster: closely at first, and ever less often as the wait grows. */
public final class Poll {
  private static final long LEAST_PAUSE_MILLIS = 100;
  private static final long LONGEST_PAUSE_MILLIS = 3000;

  private Poll() {}

  /** Returns false if the condition still does not hold at the limit. */
  public static boolean until(Duration limit, BooleanSupplier condition) {
    long start = System.nanoTime();
    while (!condition.getAsBoolean()) {
      Duration waited = Duration.ofNanos(System.nanoTime() - start);
      if (waited.compareTo(limit) > 0) {
        return false;
      }
      long pause = Math.min(LEAST_PAUSE_MILLIS + waited.toMillis() / 20, LONGEST_PAUSE_MILLIS);
      Stopped.sleep(Duration.ofMillis(pause));
    }
    return true;
  }
}
