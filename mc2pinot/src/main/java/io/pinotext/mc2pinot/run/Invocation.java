package io.pinotext.mc2pinot.run;

import io.pinotext.mc2pinot.failure.BackfillException;
import io.pinotext.mc2pinot.failure.BackfillException.Category;
import io.pinotext.mc2pinot.preflight.Plan;
import io.pinotext.mc2pinot.preflight.Preflight;
import io.pinotext.mc2pinot.preflight.Problems;
import io.pinotext.mc2pinot.preflight.Resources;
import io.pinotext.mc2pinot.report.Console;
import io.pinotext.mc2pinot.report.Report;
import io.pinotext.mc2pinot.settings.Flags;
import io.pinotext.mc2pinot.settings.Setting;
import io.pinotext.mc2pinot.settings.Settings;
import io.pinotext.mc2pinot.storage.RemoteCalls;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** One use of the command, from its arguments to its messages, report and exit code. */
public final class Invocation {
  private static final int BUG = 1;
  private static final int STOPPED = 143;

  /** Less than the 30 s that Kubernetes leaves between SIGTERM and SIGKILL. */
  private static final Duration TIME_TO_STOP = Duration.ofSeconds(25);

  private final Runner runner;
  private final PrintStream out;
  private final PrintStream err;
  private final boolean terminal;
  private final Thread thread = Thread.currentThread();
  private final Resources resources = new Resources();
  private final Report report = new Report();
  private final CompletableFuture<Boolean> finished = new CompletableFuture<>();
  private volatile boolean stopped;

  private record Outcome(int exitCode, List<BackfillException> errors) {}

  /** To be run on the thread that creates it. */
  public Invocation(Runner runner, PrintStream out, PrintStream err, boolean terminal) {
    this.runner = runner;
    this.out = out;
    this.err = err;
    this.terminal = terminal;
  }

  public int run(String[] arguments, Map<String, String> environment) {
    try {
      Optional<Map<Setting, String>> flags = Flags.parse(arguments, out);
      return flags.isEmpty() ? 0 : run(new Settings(flags.get(), environment));
    } catch (BackfillException e) {
      print(e);
      return e.category().exitCode();
    } finally {
      finished.complete(true);
    }
  }

  /** Has the run undo what it has begun, and waits a while for that. */
  public void stop() {
    if (finished.isDone()) {
      return;
    }
    stopped = true;
    thread.interrupt();
    try {
      CompletableFuture.allOf(
              CompletableFuture.runAsync(resources::stop, RemoteCalls.THREADS), finished)
          .get(TIME_TO_STOP.toSeconds(), TimeUnit.SECONDS);
    } catch (ExecutionException | TimeoutException e) {
      err.println("Stopped before all was undone. " + report.visible().sentence());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private int run(Settings settings) {
    boolean verbose = false;
    Outcome outcome = new Outcome(0, List.of());
    try {
      if (settings.has(Setting.REPORT) && Files.isRegularFile(settings.path(Setting.REPORT))) {
        // An earlier run's report must not pass for that of a run that is killed.
        Files.writeString(settings.path(Setting.REPORT), "");
      }
      verbose = settings.isOn(Setting.VERBOSE);
      out.println(backfill(settings));
    } catch (IOException | RuntimeException | Error e) {
      outcome = explain(e);
      outcome.errors().forEach(this::print);
      if (report.concernsTable()) {
        err.println(report.visible().sentence());
      }
      if (verbose) {
        (e instanceof Problems ? outcome.errors() : List.of(e))
            .forEach(failure -> failure.printStackTrace(err));
      }
    }
    // An interrupt would close the report's file.
    Thread.interrupted();
    if (settings.has(Setting.REPORT)) {
      writeReport(settings, outcome);
    }
    return outcome.exitCode();
  }

  /** Returns the closing text. */
  private String backfill(Settings settings) {
    try (resources;
        Console console = new Console(err, terminal, report)) {
      console.begin("preflight", "check");
      Plan plan = new Preflight(settings, resources, runner::checkShared).run();
      if (settings.isOn(Setting.DRY_RUN)) {
        return "All checks passed. This is a dry run.\n" + plan.describe();
      }
      new Backfill(settings, plan, runner, console, report).run();
    }
    return report.summary();
  }

  private Outcome explain(Throwable failure) {
    if (stopped) {
      return outcome(STOPPED, "The run was stopped by a signal.", "Run again, or with --resume.");
    }
    if (failure instanceof Problems problems) {
      int exitCode =
          problems.list().stream().mapToInt(e -> e.category().exitCode()).min().orElseThrow();
      return new Outcome(exitCode, problems.list());
    }
    BackfillException known = ExceptionUtils.throwableOfType(failure, BackfillException.class);
    if (known != null) {
      return new Outcome(known.category().exitCode(), List.of(known));
    }
    if (ExceptionUtils.indexOfType(failure, OutOfMemoryError.class) >= 0) {
      return outcome(
          Category.SETTINGS.exitCode(),
          "The heap is too small for this load.",
          "Raise -Xmx, or make smaller segments with " + Setting.SEGMENT_COUNT + ".");
    }
    IOException disk = ExceptionUtils.throwableOfType(failure, IOException.class);
    if (disk != null) {
      return outcome(
          Category.SERVICE.exitCode(),
          "A local file failed (" + disk + ").",
          "Check the free space in " + Setting.WORK_DIR + ", then run again with --resume.");
    }
    return outcome(
        BUG,
        "mc2pinot failed unexpectedly (" + ExceptionUtils.getRootCauseMessage(failure) + ").",
        "Report it with --verbose output.");
  }

  private static Outcome outcome(int exitCode, String problem, String remedy) {
    return new Outcome(exitCode, List.of(BackfillException.service(problem, remedy, null)));
  }

  private void print(BackfillException error) {
    err.println("Error: " + error.getMessage());
    err.println("  " + error.remedy());
  }

  private void writeReport(Settings settings, Outcome outcome) {
    try {
      Files.writeString(
          settings.path(Setting.REPORT), report.json(outcome.exitCode(), outcome.errors()));
    } catch (IOException | BackfillException e) {
      err.println("Warning: The report was not written (" + e.getMessage() + ").");
    }
  }
}
