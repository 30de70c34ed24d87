package io.pinotext.mc2pinot.schedule;

import java.io.Serializable;
import java.util.List;

/**
 * Runs tasks, here or on a cluster. A task gives the same result each time it runs, so it may be
 * retried. The first failure cancels the other tasks and is thrown as the task threw it. Results
 * come in the order of the tasks.
 */
public interface Scheduler {
  Capacity capacity();

  <R extends Serializable> List<R> run(List<? extends Task<R>> tasks);

  /** Runs the tasks and keeps the blocks of one successful attempt of each. */
  <R extends Serializable> Shuffle<R> scatter(List<? extends ScatterTask<R>> tasks);
}
