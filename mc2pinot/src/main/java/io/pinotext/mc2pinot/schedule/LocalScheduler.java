package io.pinotext.mc2pinot.schedule;

import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Semaphore;
import org.apache.commons.io.FileUtils;

/** Runs tasks on this machine's cores, and shuffles through its disk. */
public final class LocalScheduler implements Scheduler {
  /** While one task computes, another on the same slot downloads or stages. */
  private static final int TASKS_PER_SLOT = 2;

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
    Semaphore cores = new Semaphore(capacity.slots(), true);
    List<Callable<R>> calls = new ArrayList<>();
    for (Task<R> task : tasks) {
      calls.add(
          () -> {
            Path directory = newDirectory();
            try {
              return task.run(new TaskContext(directory, cores, progress));
            } finally {
              FileUtils.deleteQuietly(directory.toFile());
            }
          });
    }
    return Parallel.run(capacity.slots() * TASKS_PER_SLOT, calls);
  }

  private Path newDirectory() throws IOException {
    return Files.createTempDirectory(Files.createDirectories(workDirectory), "task-");
  }

  @Override
  public <S extends Serializable> Shuffle<S> scatter(List<? extends ScatterTask<S>> tasks) {
    BlockFiles blocks = new BlockFiles(LocalFailure.guard(this::newDirectory));
    List<Task<S>> scatters = new ArrayList<>();
    for (ScatterTask<S> task : tasks) {
      scatters.add(context -> task.run(context, blocks::add));
    }
    try {
      return new LocalShuffle<>(run(scatters), blocks, this);
    } catch (RuntimeException | Error e) {
      blocks.close();
      throw e;
    }
  }

  private record LocalShuffle<S extends Serializable>(
      List<S> results, BlockFiles blocks, Scheduler scheduler) implements Shuffle<S> {
    @Override
    public <R extends Serializable> List<R> gather(
        List<? extends GatherTask<R>> tasks, Routing routing) {
      List<BlockFiles.Reader> readers = blocks.route(tasks.size(), routing);
      List<Task<R>> gathers = new ArrayList<>();
      for (int i = 0; i < tasks.size(); i++) {
        GatherTask<R> task = tasks.get(i);
        BlockFiles.Reader reader = readers.get(i);
        gathers.add(context -> task.run(context, reader));
      }
      return scheduler.run(gathers);
    }

    @Override
    public void close() {
      blocks.close();
    }
  }
}
