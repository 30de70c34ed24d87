package io.pinotext.benchmarks.soak;

import io.pinotext.sandbox.Answer;
import io.pinotext.sandbox.Sandbox;
import io.pinotext.standins.OssStandIn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;

/** The offline table, whose one key mc2pinot loads again and again with different rows. */
final class Backfills implements AutoCloseable {
  static final String BUCKET = "soak";

  private static final String SQL =
      "SELECT run, COUNT(*), SUM(amount) FROM orders GROUP BY run ORDER BY run";

  private final Sandbox sandbox;
  private final Tally tally;
  private final Path jar;
  private final OssStandIn oss;
  private volatile long started;
  private volatile long published;

  Backfills(Sandbox sandbox, Tally tally, Path jar) {
    this.sandbox = sandbox;
    this.tally = tally;
    this.jar = jar;
    oss = OssStandIn.start(sandbox.objectStore());
    oss.createBucket(BUCKET);
    sandbox
        .controller()
        .addSchema(
            """
            {"schemaName": "orders", "dimensionFieldSpecs": [{"name": "run", "dataType": "LONG"}],
             "metricFieldSpecs": [{"name": "amount", "dataType": "LONG"}]}
            """);
    sandbox
        .controller()
        .addTable(
            """
            {"tableName": "orders", "tableType": "OFFLINE", "tenants": {}, "metadata": {},
             "segmentsConfig": {"replication": "2"}, "tableIndexConfig": {}}
            """);
  }

  /** Replaces the table's rows, through OSS and by metadata push. */
  void rerun() throws IOException, InterruptedException {
    long run = started + 1;
    Path input = sandbox.directory().resolve("orders.jsonl");
    Files.write(
        input, amounts(run).mapToObj(n -> "{\"run\":%d,\"amount\":%d}".formatted(run, n)).toList());
    Path log = sandbox.directory().resolve("mc2pinot-" + run + ".log");
    ProcessBuilder command =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-jar",
                jar.toString(),
                "--input=" + input,
                "--controller=" + sandbox.controller().url(),
                "--table=orders",
                "--key=day",
                "--segment-count=" + (1 + run % 4),
                "--deep-store=oss://" + BUCKET + "/staging")
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    // The user's own settings could point the run at a real service.
    command.environment().clear();
    command.environment().put("PINOT__DEEP_STORAGE_OSS_SERVICE_ACCOUNT", oss.credentialsJson());
    started = run;
    Process process = command.start();
    try {
      if (process.waitFor(3, TimeUnit.MINUTES) && process.exitValue() == 0) {
        published = run;
        tally.count("backfills");
      } else {
        tally.fault("failed backfills", Files.readString(log));
      }
    } finally {
      process.destroyForcibly();
    }
  }

  /** The table must hold one whole run, no older than the last that returned. */
  void askOne() {
    long oldest = published;
    Answer answer = sandbox.broker().query(SQL);
    if (tally.isComplete(SQL, answer)) {
      List<List<Long>> rows = Tally.numbers(answer);
      long seen = rows.isEmpty() ? 0 : rows.get(0).get(0);
      long run = Math.min(Math.max(seen, oldest), started);
      tally.judge(
          "orders",
          SQL,
          rows,
          run == 0 ? List.of() : List.of(List.of(run, amounts(run).count(), amounts(run).sum())));
    }
  }

  @Override
  public void close() {
    oss.close();
  }

  private static LongStream amounts(long run) {
    return LongStream.range(run, run + 20_000 + run % 7 * 1000);
  }
}
