package io.pinotext.mc2pinot.report;

import io.pinotext.mc2pinot.schedule.Progress;
import java.time.Duration;
import java.util.concurrent.atomic.DoubleAdder;
import java.util.concurrent.atomic.LongAdder;

/** How far one step of a run has come. Threads may share it. */
public final class Step implements Progress {
  private static final int BAR_WIDTH = 10;

  private final String name;
  private final String unit;
  private final long startNanos = System.nanoTime();
  private final LongAdder count = new LongAdder();
  private final DoubleAdder share = new DoubleAdder();

  Step(String name, String unit) {
    this.name = name;
    this.unit = unit;
  }

  @Override
  public void advanced(long moreCount, double moreShare) {
    count.add(moreCount);
    share.add(moreShare);
  }

  String name() {
    return name;
  }

  Duration elapsed() {
    return Duration.ofNanos(System.nanoTime() - startNanos);
  }

  String line() {
    return name + ": " + status(elapsed());
  }

  String bar() {
    int filled = (int) (done() * BAR_WIDTH);
    return name
        + " ["
        + "#".repeat(filled)
        + "-".repeat(BAR_WIDTH - filled)
        + "] "
        + status(elapsed());
  }

  String status(Duration elapsed) {
    double done = done();
    if (done == 0) {
      return Figures.time(elapsed) + " so far";
    }
    long millis = Math.max(1, elapsed.toMillis());
    return (int) (done * 100)
        + "%, "
        + Figures.count(count.sum(), unit)
        + ", "
        + Figures.rate(count.sum() * 1000.0 / millis)
        + "/s, "
        + Figures.time(Duration.ofMillis((long) (millis * (1 - done) / done)))
        + " left";
  }

  private double done() {
    return Math.max(0, Math.min(1, share.sum()));
  }
}
