package io.pinotext.mc2pinot.spark;

import io.pinotext.mc2pinot.failure.BackfillException;
import io.pinotext.mc2pinot.settings.Setting;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.apache.spark.SparkEnv;
import org.apache.spark.api.java.JavaSparkContext;

/** Finds out whether a local path of the driver's is the same on the executors. */
final class SharedFolder {
  private SharedFolder() {}

  static void check(JavaSparkContext spark, Setting setting, Path path) {
    if (setting == Setting.INPUT) {
      // Input may be read-only. If it is not there at all, preflight says so.
      if (Files.exists(path)) {
        requireSeen(spark, setting, path, path);
      }
      return;
    }
    // The folder could exist on every machine, and be another on each.
    try {
      Path marker = Files.createTempFile(Files.createDirectories(path), ".mc2pinot-shared-", "");
      try {
        requireSeen(spark, setting, path, marker);
      } finally {
        Files.deleteIfExists(marker);
      }
    } catch (IOException e) {
      throw BackfillException.settings(
          "The folder " + path + " of " + setting + " cannot be written (" + e + ").",
          "Choose another.");
    }
  }

  private static void requireSeen(JavaSparkContext spark, Setting setting, Path path, Path sign) {
    File file = sign.toFile();
    // Spark places tasks as it likes. Several for each core reach every executor that is up.
    int probes = 2 * spark.defaultParallelism();
    List<String> blind =
        SparkJobs.collect(
            spark
                .parallelize(Collections.nCopies(probes, 0), probes)
                .filter(any -> !file.exists())
                .map(any -> SparkEnv.get().executorId()));
    if (!blind.isEmpty()) {
      throw BackfillException.settings(
          "Executor " + blind.get(0) + " does not share " + path + " with the driver.",
          setting == Setting.OUTPUT
              ? "Set " + setting + " to a folder that every executor mounts at that path."
              : "Set "
                  + setting
                  + " to an oss://, s3:// or gs:// location, or to a folder that every executor"
                  + " mounts at that path.");
    }
  }
}
