package io.pinotext.mc2pinot.spark;

import io.pinotext.mc2pinot.failure.BackfillException;
import io.pinotext.mc2pinot.storage.RemoteCalls;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.api.java.JavaRDD;

/** Waits for Spark's jobs. A job that nobody waits for any longer is cancelled. */
final class SparkJobs {
  private static final long POLL_MILLIS = 100;

  private SparkJobs() {}

  static <T> List<T> collect(JavaRDD<T> data) {
    return collect(data, () -> {});
  }

  /** {@code meanwhile} runs several times a second, and ends the job by throwing. */
  static <T> List<T> collect(JavaRDD<T> data, Runnable meanwhile) {
    Future<List<T>> job = data.collectAsync();
    try {
      while (true) {
        try {
          return job.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
        } catch (TimeoutException e) {
          meanwhile.run();
        }
      }
    } catch (InterruptedException e) {
      throw RemoteCalls.interrupted("finish the Spark job");
    } catch (ExecutionException e) {
      throw explain(e.getCause() == null ? e : e.getCause());
    } finally {
      job.cancel(true);
    }
  }

  private static BackfillException explain(Throwable failure) {
    BackfillException known = ExceptionUtils.throwableOfType(failure, BackfillException.class);
    if (known != null) {
      return known;
    }
    String headline = String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
    return BackfillException.service(
        "Spark gave up (" + headline + ").",
        "Look at the executors' logs, then run again with --resume.",
        failure);
  }
}
