package io.pinotext.mc2pinot.spark;

import io.pinotext.mc2pinot.failure.BackfillException;
import io.pinotext.mc2pinot.schedule.Task;
import io.pinotext.mc2pinot.schedule.TaskContext;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.DoubleAdder;
import java.util.concurrent.atomic.LongAdder;
import org.apache.commons.io.FileUtils;
import org.apache.spark.SparkEnv;
import org.apache.spark.util.Utils;

/** Runs one task on an executor. */
final class TaskAttempt {
  /** Spark starts a task on every core, but a small heap has room for fewer to compute at once. */
  private static final Map<Integer, Semaphore> CORES = new ConcurrentHashMap<>();

  private TaskAttempt() {}

  /** Bad data or settings are an outcome. Anything else is thrown, for Spark to try again. */
  static <R extends Serializable> Sealed<Outcome<R>> run(Task<R> task, int slots)
      throws IOException {
    Semaphore cores = CORES.computeIfAbsent(slots, permits -> new Semaphore(permits, true));
    LongAdder rows = new LongAdder();
    DoubleAdder share = new DoubleAdder();
    Path directory =
        Files.createTempDirectory(Path.of(Utils.getLocalDir(SparkEnv.get().conf())), "mc2pinot-");
    try {
      R result =
          task.run(
              new TaskContext(
                  directory,
                  cores,
                  (moreRows, moreShare) -> {
                    rows.add(moreRows);
                    share.add(moreShare);
                  }));
      return new Sealed<>(new Outcome<>(result, null, rows.sum(), share.sum()));
    } catch (BackfillException e) {
      if (e.category() == BackfillException.Category.SERVICE) {
        throw e;
      }
      return new Sealed<>(new Outcome<>(null, e, 0, 0));
    } finally {
      FileUtils.deleteQuietly(directory.toFile());
    }
  }
}
