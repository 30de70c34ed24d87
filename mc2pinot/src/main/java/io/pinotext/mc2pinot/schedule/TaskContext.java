package io.pinotext.mc2pinot.schedule;

import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.Semaphore;

/**
 * What one attempt of a task gets from its scheduler.
 *
 * @param directory empty, on local disk, and deleted by the scheduler when the attempt ends
 * @param cores a task holds one permit while it computes and none while it downloads or stages, so
 *     a scheduler can overlap those by running more tasks than it has permits
 */
public record TaskContext(Path directory, Semaphore cores, Progress progress) {
  /** Runs the work while holding a core, and with it a slot's share of the heap. */
  public <R> R compute(Callable<R> work) {
    try {
      cores.acquire();
    } catch (InterruptedException e) {
      throw Parallel.interrupted();
    }
    try {
      return LocalFailure.guard(work);
    } finally {
      cores.release();
    }
  }
}
