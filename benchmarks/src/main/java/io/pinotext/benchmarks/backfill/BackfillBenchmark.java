package io.pinotext.benchmarks.backfill;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;

/**
 * Times mc2pinot against Pinot's own builder, and alone under small heaps. Takes the names of the
 * cases to run, or none for all. Generated input is kept in benchmarks/target/backfill.
 */
public final class BackfillBenchmark {
  private static final int ROWS_PER_FILE = 500_000;
  private static final int SMALL = 4_000_000;
  private static final int LARGE = 40_000_000;

  @FunctionalInterface
  private interface Case {
    String run() throws Exception;
  }

  private final Runner runner;
  private final Map<Load, Runner.Run> baselines = new HashMap<>();
  private final Map<String, Case> cases = new LinkedHashMap<>();

  private BackfillBenchmark(Runner runner) throws IOException {
    this.runner = runner;
    Load orders = Load.plain(orders(SMALL));
    Load tiny = Load.plain(new Dataset(Workload.orders(), "parquet", 10_000, 1));
    cases.put("10k", () -> threeEach(tiny));
    pair("orders", orders);
    cases.put("zstd", () -> compare(orders, orders, "--compression", "zstd"));
    cases.put(
        "partitioned", () -> compare(orders, Load.partitioned(orders(SMALL), "customer_id", 8)));
    pair("json", Load.plain(new Dataset(Workload.orders(), "json", SMALL, 8)));
    pair("transforms", Load.transformed(orders(SMALL)));
    pair("sparse", Load.plain(new Dataset(Workload.sparse(), "parquet", 800_000, 4)));
    pair("strings", Load.plain(new Dataset(Workload.longStrings(), "parquet", 2_000_000, 8)));
    pair("orders-40m", Load.plain(orders(LARGE)));
    for (int rows : List.of(SMALL, LARGE)) {
      Dataset oneFile = new Dataset(Workload.orders(), "parquet", rows, 1);
      Dataset tinyFiles = new Dataset(Workload.orders(), "parquet", rows, 5000);
      limited("plain", Load.plain(orders(rows)));
      limited("8-partitions", Load.partitioned(orders(rows), "customer_id", 8));
      limited("256-partitions", Load.partitioned(orders(rows), "customer_id", 256));
      // Seven rows in ten have no promotion, and so the same key.
      limited("hot-key", Load.partitioned(orders(rows), "promo_code", 8));
      limited("one-file", Load.partitioned(oneFile, "customer_id", 8));
      limited("5000-files", Load.partitioned(tinyFiles, "customer_id", 8));
    }
  }

  public static void main(String[] args) throws Exception {
    Path data = Files.createDirectories(Path.of("benchmarks/target/backfill"));
    Path scratch = Files.createTempDirectory(data, "runs");
    try {
      Map<String, Case> cases = new BackfillBenchmark(new Runner(data, scratch)).cases;
      if (!cases.keySet().containsAll(List.of(args))) {
        throw new IllegalArgumentException("The cases are " + cases.keySet());
      }
      System.out.printf(
          "%d cores, Java %s%n", Runtime.getRuntime().availableProcessors(), Runtime.version());
      for (String name : args.length == 0 ? cases.keySet() : List.of(args)) {
        System.out.printf("%-19s %s%n", name, requireNonNull(cases.get(name)).run());
      }
    } finally {
      FileUtils.deleteDirectory(scratch.toFile());
    }
  }

  private static Dataset orders(int rows) {
    return new Dataset(Workload.orders(), "parquet", rows, rows / ROWS_PER_FILE);
  }

  private void pair(String name, Load load) {
    cases.put(name, () -> compare(load, load));
  }

  private String compare(Load forBaseline, Load load, String... flags) throws Exception {
    Runner.Run baseline = baselines.get(forBaseline);
    if (baseline == null) {
      baseline = runner.baseline(forBaseline);
      baselines.put(forBaseline, baseline);
    }
    List<String> allFlags = new ArrayList<>(List.of(flags));
    allFlags.addAll(List.of("--segment-count", String.valueOf(load.data().files())));
    // A short run feels the machine's other work more than the baseline's long one does.
    List<Runner.Run> ours = new ArrayList<>();
    for (int i = 0; i < (load.data().rows() < LARGE ? 3 : 1); i++) {
      ours.add(runner.mc2pinot(load, List.of(), allFlags));
    }
    return report(baseline, median(ours));
  }

  /** Discards the other runs' archives. */
  private static Runner.Run median(List<Runner.Run> runs) throws IOException {
    runs.sort(Comparator.comparingDouble(Runner.Run::seconds));
    Runner.Run median = runs.remove(runs.size() / 2);
    for (Runner.Run other : runs) {
      Runner.discard(other);
    }
    return median;
  }

  /** One run this short says little, so each side gets three. */
  private String threeEach(Load load) throws Exception {
    List<Runner.Run> baseline = new ArrayList<>();
    List<Runner.Run> ours = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      baseline.add(runner.baseline(load));
      ours.add(runner.mc2pinot(load, List.of(), List.of()));
    }
    return report(median(baseline), median(ours));
  }

  private static String report(Runner.Run baseline, Runner.Run ours) throws IOException {
    SameRows.require(baseline.files(), ours.files());
    String line =
        "baseline %6.2f s, mc2pinot %5.2f s: %4.1fx; same rows; archives %.0f MB, %+.1f%%"
            .formatted(
                baseline.seconds(),
                ours.seconds(),
                baseline.seconds() / ours.seconds(),
                ours.megabytes(),
                100 * (ours.megabytes() / baseline.megabytes() - 1));
    Runner.discard(ours);
    return line;
  }

  /** mc2pinot alone, choosing its own segments in a small heap. */
  private void limited(String shape, Load load) {
    String heap = load.data().rows() == SMALL ? "-Xmx512m" : "-Xmx1g";
    cases.put(
        shape + "-" + load.data().rows() / 1_000_000 + "m",
        () -> {
          Runner.Run run = runner.mc2pinot(load, List.of(heap), List.of());
          int segments = run.files().size();
          Runner.discard(run);
          return "mc2pinot %.2f s with %s; %d segments".formatted(run.seconds(), heap, segments);
        });
  }
}
