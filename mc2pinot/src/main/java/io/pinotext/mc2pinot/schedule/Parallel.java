package io.pinotext.mc2pinot.schedule;

import static java.util.Objects.requireNonNull;

import io.pinotext.mc2pinot.failure.BackfillException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** Runs calls on threads of their own, and leaves none running. */
public final class Parallel {
  private static final Duration STOP_TIMEOUT = Duration.ofSeconds(20);

  private Parallel() {}

  /** Calls start in order. The first failure interrupts the others and is thrown. */
  public static <R> List<R> run(int threads, List<? extends Callable<R>> calls) {
    ExecutorService pool =
        Executors.newFixedThreadPool(
            threads,
            task -> {
              Thread thread = new Thread(task, "mc2pinot-build");
              thread.setDaemon(true);
              return thread;
            });
    try {
      CompletionService<R> finished = new ExecutorCompletionService<>(pool);
      List<Future<R>> futures = new ArrayList<>();
      for (Callable<R> call : calls) {
        futures.add(finished.submit(call));
      }
      for (int i = 0; i < futures.size(); i++) {
        finished.take().get();
      }
      List<R> results = new ArrayList<>();
      for (Future<R> future : futures) {
        results.add(future.get());
      }
      return results;
    } catch (InterruptedException e) {
      throw interrupted();
    } catch (ExecutionException e) {
      throw LocalFailure.explain(requireNonNull(e.getCause()));
    } finally {
      pool.shutdownNow();
      awaitEnd(pool);
    }
  }

  /** A call that outlasts the wait is on a daemon thread, and so cannot keep the JVM alive. */
  private static void awaitEnd(ExecutorService pool) {
    boolean interrupted = Thread.interrupted();
    try {
      pool.awaitTermination(STOP_TIMEOUT.toSeconds(), TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      interrupted = true;
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  public static void stopIfInterrupted() {
    if (Thread.currentThread().isInterrupted()) {
      throw interrupted();
    }
  }

  static BackfillException interrupted() {
    Thread.currentThread().interrupt();
    return BackfillException.service("The build was interrupted.", "Run it again.", null);
  }
}
