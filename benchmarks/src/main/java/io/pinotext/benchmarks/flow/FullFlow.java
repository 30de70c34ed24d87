package io.pinotext.benchmarks.flow;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinotext.sandbox.Sandbox;
import io.pinotext.standins.MaxComputeStandIn;
import io.pinotext.standins.OssStandIn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.pinot.spi.utils.JsonUtils;

/**
 * Times each step of a backfill of many segments, from the MaxCompute stand-in into the sandbox,
 * beside a run that only builds them. Arguments: segments, rows, and any flags for mc2pinot.
 */
public final class FullFlow {
  private static final String SCHEMA =
      """
      {"schemaName": "flow",
       "dimensionFieldSpecs": [{"name": "id", "dataType": "LONG"},
         {"name": "city", "dataType": "STRING"}, {"name": "customer", "dataType": "STRING"}],
       "metricFieldSpecs": [{"name": "amount", "dataType": "LONG"}],
       "dateTimeFieldSpecs": [{"name": "at_ms", "dataType": "LONG",
         "format": "1:MILLISECONDS:EPOCH", "granularity": "1:MILLISECONDS"}]}""";
  private static final String TABLE =
      """
      {"tableName": "flow", "tableType": "OFFLINE", "tenants": {}, "metadata": {},
       "segmentsConfig": {"timeColumnName": "at_ms", "replication": "1"},
       "tableIndexConfig": {"invertedIndexColumns": ["city"]}}""";
  private static final String QUERY =
      """
      SELECT range AS id, 'city' || hash(range) %% 300 AS city,
        'customer' || hash(range + 1) %% 100000 AS customer, range %% 1000 AS amount,
        1783987200000 + range * 7 AS at_ms
      FROM range(%d)""";

  private FullFlow() {}

  public static void main(String[] arguments) throws Exception {
    int segments = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 200;
    long rows = arguments.length > 1 ? Long.parseLong(arguments[1]) : 1_000_000;
    List<String> flags =
        List.of(arguments).subList(Math.min(2, arguments.length), arguments.length);
    try (Sandbox sandbox = Sandbox.builder().withoutKafka().deepStore("oss://pinot/deep").start();
        OssStandIn oss = OssStandIn.start(sandbox.objectStore());
        MaxComputeStandIn maxCompute = MaxComputeStandIn.start(sandbox.objectStore())) {
      oss.createBucket("backfill");
      maxCompute.filesPerExport(8);
      sandbox.controller().addSchema(SCHEMA);
      sandbox.controller().addTable(TABLE);
      Path folder = sandbox.directory();
      Path query = Files.writeString(folder.resolve("query.sql"), QUERY.formatted(rows));
      Map<String, String> variables =
          Map.ofEntries(
              Map.entry("MC__SERVICE_ACCOUNT", maxCompute.credentialsJson()),
              Map.entry("MC__QUERY_FILE_PATH", query.toString()),
              Map.entry("MC__OSS_SERVICE_ACCOUNT", oss.credentialsJson()),
              Map.entry("MC__OSS_DESTINATION_URI", "oss://backfill/exports"),
              Map.entry("MC__OSS_ROLE_ARN", maxCompute.roleArn()),
              Map.entry("PINOT__HOST", sandbox.controller().url()),
              Map.entry("PINOT__TABLE_NAME", "flow"),
              Map.entry("PINOT__SEGMENT_KEY", "day"),
              Map.entry("PINOT__INPUT_FORMAT", "parquet"),
              Map.entry("PINOT__SEGMENT_COUNT", Integer.toString(segments)),
              Map.entry("PINOT__DEEP_STORAGE_URI", "oss://backfill/segments"),
              Map.entry("PINOT__DEEP_STORAGE_OSS_SERVICE_ACCOUNT", oss.credentialsJson()));
      time(
          "export and build only", variables, List.of("--output=" + folder.resolve("out")), folder);
      for (String name : List.of("first load", "rerun")) {
        time(name, variables, flags, folder);
        Object served = sandbox.broker().query("SELECT COUNT(*) FROM flow").value();
        if (!Long.valueOf(rows).equals(served)) {
          throw new IllegalStateException("The table has " + served + " rows, not " + rows);
        }
      }
    }
  }

  private static void time(
      String name, Map<String, String> variables, List<String> flags, Path folder)
      throws IOException, InterruptedException {
    Path report = folder.resolve("report.json");
    Path log = folder.resolve("mc2pinot.log");
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-jar", "mc2pinot/target/mc2pinot.jar", "--report=" + report));
    command.addAll(flags);
    ProcessBuilder run =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
    run.environment().putAll(variables);
    long start = System.nanoTime();
    if (run.start().waitFor() != 0) {
      throw new IllegalStateException(Files.readString(log));
    }
    double seconds = (System.nanoTime() - start) / 1e9;
    JsonNode result = JsonUtils.fileToJsonNode(report.toFile());
    System.out.printf(
        Locale.ROOT,
        "%-22s %d segments in %.1f s: %s%n",
        name,
        result.path("segments").size(),
        seconds,
        result
            .path("seconds")
            .propertyStream()
            .filter(step -> !step.getKey().equals("total"))
            .map(
                step ->
                    String.format(
                        Locale.ROOT, "%s %.1f", step.getKey(), step.getValue().asDouble()))
            .collect(Collectors.joining(", ")));
  }
}
