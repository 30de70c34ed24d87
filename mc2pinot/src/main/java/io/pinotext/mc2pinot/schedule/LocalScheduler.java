package io.pinotext.mc2pinot.schedule;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;

/** Runs tasks on this machine's cores, and shuffles through its disk. */
public final class LocalScheduler implements Scheduler {
  private final Path workDirectory;
  private final Progress progress;
  private final Capacity capacity;

  /**
   * @param workDirectory where temporary files go; nothing is left in it
   */
  public LocalScheduler(Path workDirectory, Progress progress) {
    this(
        workDirectory,
        progress,
        Capacity.ofJvm(
            Runtime.getRuntime().availableProcessors(), Runtime.getRuntime().maxMemory()));
  }

  public LocalScheduler(Path workDirectory, Progress progress, Capacity capacity) {
    this.workDirectory = workDirectory;
    this.progress = progress;
    this.capacity = capacity;
  }

  @Override
  public Capacity capacity() {
    return capacity;
  }

  @Override
  public <R extends Serializable> List<R> run(List<? extends Task<R>> tasks) {
    throw new UnsupportedOperationException(workDirectory + " " + progress);
  }

  @Override
  public <R extends Serializable> Shuffle<R> scatter(List<? extends ScatterTask<R>> tasks) {
    throw new UnsupportedOperationException();
  }
}
