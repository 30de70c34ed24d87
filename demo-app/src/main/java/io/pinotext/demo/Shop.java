package io.pinotext.demo;

import io.pinotext.sandbox.Answer;
import io.pinotext.sandbox.Sandbox;
import io.pinotext.standins.MaxComputeStandIn;
import io.pinotext.standins.OssStandIn;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The orders table: backfilled from MaxCompute, and then outgrowing its INT customer ids. */
final class Shop implements AutoCloseable {
  static final String BUCKET = "oss://shop";
  private static final String FIRST_DAY = "20260101";
  private static final String SECOND_DAY = "20260102";

  /**
   * Each day has 60,000 orders. On the first, customers 1 to 3 spend 100, 200 and 300 cents an
   * order, each in a city of their own. On the second, customer 5,000,000,000 replaces the third.
   */
  private static final String WAREHOUSE =
      """
      CREATE TABLE shop_orders AS
      SELECT (20260101 + day)::VARCHAR AS ds,
        CASE WHEN day = 1 AND i % 3 = 2 THEN 5000000000 ELSE i % 3 + 1 END AS customerid,
        ['Bandung', 'Jakarta', 'Medan'][i % 3 + 1] AS city,
        (i % 3 + 1) * 100 AS cents,
        1767225600000 + day * 86400000 + i AS ordertime
      FROM range(2) days(day), range(60000) orders(i)
      """;

  private final Sandbox sandbox;
  private final Path examples;
  private final Path mc2pinot;
  private final OssStandIn oss;
  private final MaxComputeStandIn maxCompute;

  Shop(Sandbox sandbox, Path examples, Path mc2pinot) {
    this.sandbox = sandbox;
    this.examples = examples;
    this.mc2pinot = mc2pinot;
    oss = OssStandIn.start(sandbox.objectStore());
    oss.createBucket(URI.create(BUCKET).getHost());
    maxCompute = MaxComputeStandIn.start(sandbox.objectStore());
    maxCompute.execute(WAREHOUSE);
  }

  void backfill(Stage stage) throws IOException, InterruptedException {
    sandbox.controller().addSchema(schema());
    sandbox.controller().addTable(Files.readString(examples.resolve("orders.table.json")));

    stage.say("Local stand-ins play MaxCompute and OSS. The push is by metadata.");
    load(stage, FIRST_DAY, examples.resolve("orders.schema.json"));
    stage.query(
        "SELECT city, COUNT(*), SUM(cents) FROM orders GROUP BY city ORDER BY city",
        List.of(
            List.of("Bandung", 20_000L, 2e6),
            List.of("Jakarta", 20_000L, 4e6),
            List.of("Medan", 20_000L, 6e6)));
  }

  void outgrowInt(Stage stage) throws IOException, InterruptedException {
    stage.say("customerId becomes LONG, and a second day arrives with an id beyond INT.");
    String widened = schema().replace("\"INT\"", "\"LONG\"");
    sandbox.controller().updateSchema(widened);
    load(stage, SECOND_DAY, Files.writeString(sandbox.directory().resolve("long.json"), widened));

    stage.say("The first day's segments still hold INT.");
    Answer answer =
        stage.query(
            "SELECT customerId, COUNT(*) FROM orders GROUP BY customerId ORDER BY customerId",
            List.of(
                List.of(1L, 40_000L),
                List.of(2L, 40_000L),
                List.of(3L, 20_000L),
                List.of(5_000_000_000L, 20_000L)));
    stage.expect("type of customerId", answer.columnTypes().get(0), "LONG");
    stage.query(
        "SELECT COUNT(*) FROM orders WHERE customerId < 4000000000", List.of(List.of(100_000L)));
  }

  private String schema() throws IOException {
    return Files.readString(examples.resolve("orders.schema.json"));
  }

  /** Runs mc2pinot as a scheduler would: with environment variables alone. */
  private void load(Stage stage, String day, Path schema) throws IOException, InterruptedException {
    String sql = Files.readString(examples.resolve("orders.sql")).replace(FIRST_DAY, day);
    Path query = Files.writeString(sandbox.directory().resolve(day + ".sql"), sql);
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    ProcessBuilder command = new ProcessBuilder(java, "-jar", mc2pinot.toString()).inheritIO();
    // The user's own settings could point the demo at a real cluster.
    command.environment().keySet().removeIf(name -> name.matches("(MC|PINOT)__.*"));
    command
        .environment()
        .putAll(
            Map.ofEntries(
                Map.entry("MC__SERVICE_ACCOUNT", maxCompute.credentialsJson()),
                Map.entry("MC__QUERY_FILE_PATH", query.toString()),
                Map.entry("MC__OSS_SERVICE_ACCOUNT", oss.credentialsJson()),
                Map.entry("MC__OSS_DESTINATION_URI", BUCKET + "/exports/"),
                Map.entry("MC__OSS_ROLE_ARN", maxCompute.roleArn()),
                Map.entry("PINOT__HOST", sandbox.controller().url()),
                Map.entry("PINOT__SEGMENT_KEY", day),
                Map.entry("PINOT__INPUT_FORMAT", "PARQUET"),
                Map.entry("PINOT__SCHEMA_FILE_PATH", schema.toString()),
                Map.entry(
                    "PINOT__TABLE_CONFIG_FILE_PATH",
                    examples.resolve("orders.table.json").toString()),
                Map.entry("PINOT__DEEP_STORAGE_URI", BUCKET + "/staging"),
                Map.entry("PINOT__DEEP_STORAGE_OSS_SERVICE_ACCOUNT", oss.credentialsJson())));
    stage.say("$ PINOT__SEGMENT_KEY=" + day + " ... java -jar mc2pinot.jar");
    Process process = command.start();
    Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
    stage.expect("exit code", process.waitFor(), 0);
  }

  @Override
  public void close() {
    maxCompute.close();
    oss.close();
  }
}
