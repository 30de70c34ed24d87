package io.pinotext.mc2pinot.failure;

import java.time.Duration;

/** Unwinds a thread that was interrupted, as the run's thread is on SIGTERM. */
public final class Stopped extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private Stopped() {
    super("The run was stopped.");
  }

  /** Keeps the thread marked as interrupted. */
  public static Stopped now() {
    Thread.currentThread().interrupt();
    return new Stopped();
  }

  /** Sleeps, unless the run is stopped first. */
  public static void sleep(Duration time) {
    try {
      Thread.sleep(time.toMillis());
    } catch (InterruptedException e) {
      throw now();
    }
  }
}
