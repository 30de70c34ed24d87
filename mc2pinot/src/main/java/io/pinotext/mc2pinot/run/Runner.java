package io.pinotext.mc2pinot.run;

import io.pinotext.mc2pinot.schedule.Progress;
import io.pinotext.mc2pinot.schedule.Scheduler;
import io.pinotext.mc2pinot.settings.Setting;
import io.pinotext.mc2pinot.storage.Location;
import java.nio.file.Path;

/** Where segments are built and staged: on this machine's threads, or on a cluster. */
@FunctionalInterface
public interface Runner {
  /** A run may ask more than once. It cancels tasks by interrupting the thread that waits. */
  Scheduler scheduler(Path workDirectory, Progress progress);

  /**
   * Called in preflight for each location that tasks will read or write.
   *
   * @throws io.pinotext.mc2pinot.failure.BackfillException if they could not
   */
  default void checkShared(Setting setting, Location location) {}

  /** Whether a task can die, and leave an upload half done, in a run that succeeds. */
  default boolean mayLoseTasks() {
    return false;
  }
}
