package io.pinotext.mc2pinot.spark;

import io.pinotext.mc2pinot.failure.BackfillException;
import io.pinotext.mc2pinot.run.Runner;
import io.pinotext.mc2pinot.schedule.Progress;
import io.pinotext.mc2pinot.schedule.Scheduler;
import io.pinotext.mc2pinot.settings.Setting;
import io.pinotext.mc2pinot.storage.Location;
import java.nio.file.Path;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.jspecify.annotations.Nullable;

/** Builds on Spark's executors. Spark starts in preflight, so that it cannot fail a paid export. */
final class SparkRunner implements Runner, AutoCloseable {
  private static final String REDACTION = "spark.redaction.regex";
  private static final String SPARKS_REDACTION = "(?i)secret|password|token|access[.]?key";

  private @Nullable JavaSparkContext spark;
  private @Nullable Executors executors;

  @Override
  public Scheduler scheduler(Path workDirectory, Progress progress) {
    if (executors == null) {
      executors = Executors.measure(spark());
    }
    return new SparkScheduler(spark(), executors, progress);
  }

  @Override
  public boolean mayLoseTasks() {
    return true;
  }

  @Override
  public void checkShared(Setting setting, Location location) {
    JavaSparkContext started = spark();
    if (location.isLocal()) {
      SharedFolder.check(started, setting, location.toPath());
    }
  }

  private synchronized JavaSparkContext spark() {
    if (spark == null) {
      try {
        spark = new JavaSparkContext(configuration());
      } catch (Exception e) {
        throw BackfillException.service(
            "Spark did not start (" + e.getMessage() + ").",
            "Check the options of spark-submit, and Spark's log.",
            e);
      }
      spark.setJobGroup("mc2pinot", "mc2pinot", true);
    }
    return spark;
  }

  private static SparkConf configuration() {
    SparkConf conf = new SparkConf();
    return conf.setIfMissing("spark.app.name", "mc2pinot")
        // Segments are built on the heap that Spark does not manage.
        .setIfMissing(Executors.SPARKS_SHARE, "0.15")
        .setIfMissing("spark.rdd.compress", "true")
        // A stream that remembered the blocks it has written would fill the heap.
        .setIfMissing("spark.serializer.objectStreamReset", "1")
        .setIfMissing("spark.ui.showConsoleProgress", "false")
        // We put no secret into the configuration, but a cluster's way to set variables may.
        .set(REDACTION, conf.get(REDACTION, SPARKS_REDACTION) + "|SERVICE_ACCOUNT");
  }

  @Override
  public synchronized void close() {
    if (spark != null) {
      spark.close();
    }
  }
}
