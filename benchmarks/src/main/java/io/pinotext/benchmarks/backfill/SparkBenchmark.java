package io.pinotext.benchmarks.backfill;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinotext.standins.LocalSpark;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.apache.pinot.spi.utils.JsonUtils;

/**
 * Times mc2pinot-spark.jar against mc2pinot.jar on the same cores and heap, from the start of the
 * process to its end. Takes "plain" or "partitioned", then the number of rows, then Spark masters.
 * The master "executor" is one executor, in its own JVM, that has all the cores.
 */
public final class SparkBenchmark {
  private static final int ROWS_PER_FILE = 500_000;
  private static final int HEAP_MEGABYTES = 4096;

  private SparkBenchmark() {}

  public static void main(String[] args) throws Exception {
    boolean partitioned = args.length > 0 && args[0].equals("partitioned");
    int rows = args.length > 1 ? Integer.parseInt(args[1]) : 40_000_000;
    List<String> masters =
        args.length > 2 ? List.of(args).subList(2, args.length) : List.of("executor");
    Dataset orders =
        new Dataset(Workload.orders(), "parquet", rows, Math.max(1, rows / ROWS_PER_FILE));
    Load load = partitioned ? Load.partitioned(orders, "customer_id", 8) : Load.plain(orders);
    int cores = Runtime.getRuntime().availableProcessors();

    Path data = Files.createDirectories(Path.of("benchmarks/target/backfill"));
    Path scratch = Files.createTempDirectory(data, "runs");
    try {
      Runner runner = new Runner(data, scratch);
      Runner.Run local = runner.mc2pinot(load, List.of("-Xmx" + HEAP_MEGABYTES + "m"), List.of());
      System.out.printf(
          "%d cores, %d rows, %.0f MB of input%nmc2pinot.jar: %.1f s, %d segments, %.0f MB%n",
          cores,
          rows,
          FileUtils.sizeOfDirectory(orders.ensure(data).toFile()) / 1e6,
          local.seconds(),
          local.files().size(),
          local.megabytes());
      for (String master : masters) {
        Path home = Files.createTempDirectory(scratch, "spark");
        Path events = Files.createDirectory(home.resolve("events"));
        ProcessBuilder submit =
            LocalSpark.submit(Path.of(""), home, options(master, cores, events));
        Runner.Run spark = runner.mc2pinot(submit, load, List.of());
        SameRows.require(local.files(), spark.files());
        System.out.printf(
            "Spark, %s: %.1f s, %d segments, %.2fx as long; same rows; %s%n",
            master,
            spark.seconds(),
            spark.files().size(),
            spark.seconds() / local.seconds(),
            taskTotals(events));
        Runner.discard(spark);
      }
    } finally {
      FileUtils.deleteDirectory(scratch.toFile());
    }
  }

  private static List<String> options(String master, int cores, Path events) {
    boolean ownJvm = master.equals("executor");
    return List.of(
        "--master",
        ownJvm ? "local-cluster[1,%d,%d]".formatted(cores, HEAP_MEGABYTES) : master,
        "--conf",
        "spark.%s.memory=%dm".formatted(ownJvm ? "executor" : "driver", HEAP_MEGABYTES),
        "--conf",
        "spark.eventLog.enabled=true",
        "--conf",
        "spark.eventLog.dir=" + events.toUri());
  }

  /** The rates that an estimate for a larger cluster needs, from Spark's event log. */
  private static String taskTotals(Path events) throws IOException {
    double millis = 0;
    double shuffled = 0;
    for (File log : FileUtils.listFiles(events.toFile(), null, false)) {
      for (String line : log.isHidden() ? List.<String>of() : Files.readAllLines(log.toPath())) {
        JsonNode metrics = JsonUtils.stringToJsonNode(line).path("Task Metrics");
        millis += metrics.path("Executor Run Time").asLong();
        shuffled += metrics.path("Shuffle Write Metrics").path("Shuffle Bytes Written").asLong();
      }
    }
    return "%.0f core-seconds in tasks, %.0f MB shuffled".formatted(millis / 1e3, shuffled / 1e6);
  }
}
