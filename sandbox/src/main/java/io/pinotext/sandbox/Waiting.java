package io.pinotext.sandbox;

import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** Polls the cluster. A refused request counts as "not yet"; a time-out shows the last value. */
final class Waiting {
  private Waiting() {}

  static <T> void until(String what, Callable<T> probe, Predicate<T> done) {
    polling(what, Duration.ofSeconds(30))
        .ignoreExceptionsInstanceOf(SandboxException.class)
        .until(probe, done);
  }

  static ConditionFactory polling(String what, Duration limit) {
    return Awaitility.await(what)
        .pollInSameThread()
        .dontCatchUncaughtExceptions()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(100))
        .atMost(limit);
  }
}
