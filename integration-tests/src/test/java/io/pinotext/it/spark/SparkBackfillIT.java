package io.pinotext.it.spark;

import static org.assertj.core.api.Assertions.assertThat;

import io.pinotext.it.SharedSandbox;
import io.pinotext.sandbox.Sandbox;
import io.pinotext.standins.AliyunKeys;
import io.pinotext.standins.Faults;
import io.pinotext.standins.GcsStandIn;
import io.pinotext.standins.MaxComputeStandIn;
import io.pinotext.standins.Operation;
import io.pinotext.standins.OssStandIn;
import io.pinotext.standins.S3StandIn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.testng.SkipException;
import org.testng.annotations.AfterClass;
import org.testng.annotations.AfterMethod;
import org.testng.annotations.BeforeClass;
import org.testng.annotations.Test;

/** Loads one table with mc2pinot.jar and its twin with mc2pinot-spark.jar, and compares them. */
public class SparkBackfillIT {
  private static final String TWO_EXECUTORS = "local-cluster[2,1,768]";
  private static final int ROWS = 240_000;

  /** Long notes, so that more than one task reads the input. */
  private static final String ORDERS =
      """
      SELECT range AS orderId, (hash(range) %% 2000)::INT AS customer,
             repeat(md5(range::VARCHAR), 8) AS note
      FROM range(%d)"""
          .formatted(ROWS);

  private static final String PARTITIONED =
      """
      "sortedColumn": ["customer"], "segmentPartitionConfig": {"columnPartitionMap":
        {"customer": {"functionName": "Modulo", "numPartitions": 4}}},""";

  /** Indexes built by libraries of which Spark has other versions. */
  private static final String INDEXED =
      """
      "rangeIndexColumns": ["orderId"], "bloomFilterColumns": ["customer"],
      "starTreeIndexConfigs": [{"dimensionsSplitOrder": ["shout"], "functionColumnPairs":
        ["DISTINCTCOUNTTHETASKETCH__customer", "DISTINCTCOUNTHLL__customer"]}],""";

  private final List<String> tables = new ArrayList<>();
  private final List<Launch> launches = new ArrayList<>();
  private Sandbox sandbox;
  private MaxComputeStandIn maxCompute;
  private OssStandIn oss;
  private Path bucket;
  private List<List<Object>> localPartitions;

  @BeforeClass
  public void start() throws Exception {
    if (Boolean.getBoolean("thin")) {
      throw new SkipException("A thin build has no Spark jar");
    }
    if (Runtime.version().feature() > 22) {
      throw new SkipException("Spark 3.5 does not start on Java 23 or later");
    }
    sandbox = SharedSandbox.get();
    maxCompute = MaxComputeStandIn.start(sandbox.objectStore());
    oss = OssStandIn.start(sandbox.objectStore());
    bucket = oss.createBucket("spark");
    track(Launch.local(folder("sparkTwin"), load("sparkTwin", PARTITIONED, ORDERS))).exits(0);
    localPartitions = partitions("sparkTwin");
  }

  @AfterMethod(alwaysRun = true)
  public void stopLaunches() throws IOException {
    for (Launch launch : launches) {
      launch.close();
    }
    launches.clear();
  }

  @AfterClass(alwaysRun = true)
  public void stop() {
    if (sandbox != null) {
      tables.forEach(sandbox.controller()::dropTable);
      maxCompute.close();
      oss.close();
    }
  }

  @Test
  public void buildsAnUnpartitionedTableThroughFailingTasksAndShowsNoSecret() throws Exception {
    Map<String, String> variables = load("sparkPlain", INDEXED, ORDERS);
    variables.put("PINOT__RETRIES", "0");
    variables.put("PINOT__PUSH_MODE", "file");
    variables.put("PINOT__DEEP_STORAGE_OSS_SERVICE_ACCOUNT", oss.stsCredentialsJson());
    Faults.Hang everyUpload = oss.faults().hang(Operation.PUT);
    Launch launch =
        onSpark(
            "sparkPlain",
            TWO_EXECUTORS,
            variables,
            "spark.executorEnv.MC__SERVICE_ACCOUNT={\"access_key\":\"hunter2\"}");
    Faults.Hang held = holdOnceStaging(everyUpload, "sparkPlain");
    assertThat(launch.executors())
        .isNotEmpty()
        .allSatisfy(executor -> assertShowsNoSecret(executor.info().commandLine().orElseThrow()));
    oss.faults().fail(Operation.PUT, 2);
    held.release();
    launch.exits(0);

    assertThat(sandbox.controller().segments("sparkPlain_OFFLINE")).hasSize(4);
    assertThat(rowsByRemainder("sparkPlain")).isEqualTo(rowsByRemainder("sparkTwin"));
    String distinct = "SELECT DISTINCTCOUNTTHETASKETCH(customer), DISTINCTCOUNTHLL(customer) FROM ";
    assertThat(sandbox.broker().query(distinct + "sparkPlain").rows())
        .isEqualTo(sandbox.broker().query(distinct + "sparkTwin").rows());
    assertShowsNoSecret(launch.allLogs());
    assertThat(launch.events()).contains("ServiceUnavailable").doesNotContain("hunter2");
  }

  @Test
  public void partitionsAndSortsThroughSparksShuffleWithKryoIntoS3() throws Exception {
    try (S3StandIn s3 = S3StandIn.start(sandbox.objectStore())) {
      Map<String, String> variables = load("sparkSorted", PARTITIONED, ORDERS);
      variables.put("PINOT__DEEP_STORAGE_URI", "s3://spark/sparkSorted");
      variables.put("PINOT__DEEP_STORAGE_S3_SERVICE_ACCOUNT", s3.credentialsJson());
      variables.put("PINOT__DEEP_STORAGE_COPY", "false");
      onSpark(
              "sparkSorted",
              TWO_EXECUTORS,
              variables,
              "spark.serializer=org.apache.spark.serializer.KryoSerializer",
              "spark.driver.maxResultSize=1m")
          .exits(0);
    }
    assertThat(partitions("sparkSorted")).hasSize(4).isEqualTo(localPartitions);
  }

  @Test
  public void neitherDoublesNorDropsARowWhenExecutorsAreKilled() throws Exception {
    Faults.Hang everyUpload = oss.faults().hang(Operation.PUT);
    Launch launch = onSpark("sparkKilled", TWO_EXECUTORS, load("sparkKilled", PARTITIONED, ORDERS));
    Faults.Hang held = holdOnceStaging(everyUpload, "sparkKilled");
    // All of them, so that the shuffle's files are lost wherever they were.
    launch.executors().forEach(ProcessHandle::destroyForcibly);
    held.release();
    launch.exits(0);

    assertThat(launch.events()).contains("ExecutorLostFailure");
    assertThat(partitions("sparkKilled")).hasSize(4).isEqualTo(localPartitions);
  }

  @Test
  public void publishesNothingAndNamesTheValueWhenATaskMeetsBadData() throws Exception {
    String query =
        "SELECT range AS orderId, if(range = 700, 1 << 40::BIGINT, range) AS customer, 'x' AS note"
            + " FROM range(1000)";
    try (GcsStandIn gcs = GcsStandIn.start(sandbox.objectStore())) {
      Map<String, String> variables = load("sparkBad", "", query);
      variables.put("PINOT__DEEP_STORAGE_URI", "gs://spark/sparkBad");
      variables.put("PINOT__DEEP_STORAGE_GCS_SERVICE_ACCOUNT", gcs.credentialsJson());
      variables.put("PINOT__DEEP_STORAGE_COPY", "false");
      Launch launch = onSpark("sparkBad", "local[2]", variables).exits(3);
      assertThat(launch.log()).contains("1099511627776", "customer");
    }
    assertThat(sandbox.controller().segments("sparkBad_OFFLINE")).isEmpty();
  }

  @Test
  public void refusesAFolderThatExecutorsDoNotShareBeforeTheExport() throws Exception {
    // The same path, but another folder for every process that has its own working directory.
    Path own = Path.of("/proc/self/cwd");
    if (!Files.exists(own)) {
      throw new SkipException("Needs Linux");
    }
    Map<String, String> variables = load("sparkUnshared", "", ORDERS);
    variables.put("PINOT__DEEP_STORAGE_URI", "file://" + own.resolve("segments"));
    int jobs = maxCompute.instances().size();
    Launch launch = onSpark("sparkUnshared", "local-cluster[1,1,768]", variables).exits(2);
    assertThat(launch.log()).contains("does not share", "PINOT__DEEP_STORAGE_URI");
    assertThat(maxCompute.instances()).hasSize(jobs);
  }

  private static void assertShowsNoSecret(String text) {
    assertThat(Stream.of(AliyunKeys.SECRET, AliyunKeys.STS_TOKEN).filter(text::contains)).isEmpty();
  }

  /** Lets uploads through one by one until a segment is staged, and holds those after it. */
  private Faults.Hang holdOnceStaging(Faults.Hang first, String table) throws IOException {
    Faults.Hang held = first;
    while (true) {
      held.awaitReached();
      try (Stream<Path> files = Files.walk(bucket.resolve(table))) {
        if (files.anyMatch(file -> file.toString().endsWith(".tar.gz"))) {
          return held;
        }
      }
      Faults.Hang next = oss.faults().hang(Operation.PUT);
      held.release();
      held = next;
    }
  }

  private List<List<Object>> rowsByRemainder(String table) {
    List<List<Object>> rows =
        sandbox
            .broker()
            .query(
                """
                SELECT MOD(customer, 4), COUNT(*), DISTINCTCOUNT(orderId), SUM(orderId * customer),
                       SUM(codepoint(note)), SUM(codepoint(shout))
                FROM %s GROUP BY 1 ORDER BY 1"""
                    .formatted(table))
            .rows();
    assertThat(rows.stream().mapToLong(row -> (Long) row.get(2)).sum()).isEqualTo(ROWS);
    return rows;
  }

  /** Each partition's rows, how many segments hold them, and a sum that depends on their order. */
  private List<List<Object>> partitions(String table) {
    List<List<Object>> layout =
        sandbox
            .broker()
            .query(
                """
                SELECT MOD(customer, 4), DISTINCTCOUNT($segmentName), SUM($docId * customer)
                FROM %s GROUP BY 1 ORDER BY 1"""
                    .formatted(table))
            .rows();
    assertThat(layout).allSatisfy(partition -> assertThat(partition.get(1)).isEqualTo(1L));
    List<List<Object>> rows = rowsByRemainder(table);
    return Stream.of(0, 1, 2, 3).map(i -> List.<Object>of(rows.get(i), layout.get(i))).toList();
  }

  private Launch onSpark(String table, String master, Map<String, String> variables, String... conf)
      throws IOException {
    return track(Launch.onSpark(folder(table), master, List.of(conf), variables));
  }

  private Launch track(Launch launch) {
    launches.add(launch);
    return launch;
  }

  private Path folder(String table) throws IOException {
    return Files.createDirectories(sandbox.directory().resolve(table));
  }

  /** Creates a table, and returns the variables that load it. */
  private Map<String, String> load(String table, String layout, String query) throws IOException {
    sandbox
        .controller()
        .addSchema(
            """
            {"schemaName": "%s", "dimensionFieldSpecs": [
              {"name": "orderId", "dataType": "LONG"}, {"name": "customer", "dataType": "INT"},
              {"name": "note", "dataType": "STRING"}, {"name": "shout", "dataType": "STRING"}]}"""
                .formatted(table));
    sandbox
        .controller()
        .addTable(
            """
            {"tableName": "%s", "tableType": "OFFLINE", "tenants": {}, "metadata": {},
             "segmentsConfig": {"replication": "1"},
             "ingestionConfig": {"transformConfigs": [
               {"columnName": "shout", "transformFunction": "upper(substr(note, 0, 2))"}]},
             "tableIndexConfig": {%s "noDictionaryColumns": ["note"],
               "invertedIndexColumns": ["shout"]}}"""
                .formatted(table, layout));
    tables.add(table);
    Files.createDirectories(bucket.resolve(table));
    Map<String, String> variables = new HashMap<>();
    variables.put("MC__SERVICE_ACCOUNT", maxCompute.credentialsJson());
    variables.put(
        "MC__QUERY_FILE_PATH", Files.writeString(folder(table).resolve("q.sql"), query).toString());
    variables.put("MC__OSS_SERVICE_ACCOUNT", oss.credentialsJson());
    variables.put("MC__OSS_DESTINATION_URI", "oss://spark/exports");
    variables.put("MC__OSS_ROLE_ARN", maxCompute.roleArn());
    variables.put("PINOT__HOST", sandbox.controller().url());
    variables.put("PINOT__TABLE_NAME", table);
    variables.put("PINOT__SEGMENT_KEY", "all");
    variables.put("PINOT__SEGMENT_COUNT", "4");
    variables.put("PINOT__INPUT_FORMAT", "PARQUET");
    variables.put("PINOT__DEEP_STORAGE_URI", "oss://spark/" + table);
    variables.put("PINOT__DEEP_STORAGE_OSS_SERVICE_ACCOUNT", oss.credentialsJson());
    return variables;
  }
}
