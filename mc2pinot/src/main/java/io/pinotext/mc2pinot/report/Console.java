package io.pinotext.mc2pinot.report;

import java.io.PrintStream;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Shows what a run is doing: a bar on a terminal, and otherwise a line every few seconds. */
public final class Console implements AutoCloseable {
  private static final String ERASE_LINE = "\r\033[K";
  private static final Duration BAR_PERIOD = Duration.ofMillis(200);
  private static final Duration LINE_PERIOD = Duration.ofSeconds(5);

  private final PrintStream out;
  private final boolean terminal;
  private final Report report;
  private final ScheduledExecutorService ticker = Executors.newSingleThreadScheduledExecutor();
  private @Nullable Step current;

  public Console(PrintStream out, boolean terminal, Report report) {
    this.out = out;
    this.terminal = terminal;
    this.report = report;
    long period = (terminal ? BAR_PERIOD : LINE_PERIOD).toMillis();
    ticker.scheduleWithFixedDelay(this::tick, period, period, TimeUnit.MILLISECONDS);
  }

  /** Ends the step before, and shows this one. {@code unit} is what it counts, as in "row". */
  public synchronized Step begin(String name, String unit) {
    endStep();
    Step step = new Step(name, unit);
    current = step;
    return step;
  }

  public synchronized void say(String line) {
    out.println(
        (terminal ? ERASE_LINE : Instant.now().truncatedTo(ChronoUnit.SECONDS) + " ") + line);
  }

  /** Something went wrong that does not fail the run. */
  public void warn(String line) {
    report.warn(line);
    say("Warning: " + line);
  }

  private synchronized void tick() {
    if (current == null) {
      return;
    }
    if (terminal) {
      out.print(ERASE_LINE + current.bar());
      out.flush();
    } else {
      say(current.line());
    }
  }

  private void endStep() {
    if (current != null) {
      report.took(current.name(), current.elapsed());
      current = null;
    }
  }

  @Override
  public synchronized void close() {
    ticker.shutdownNow();
    endStep();
    if (terminal) {
      out.print(ERASE_LINE);
      out.flush();
    }
  }
}
