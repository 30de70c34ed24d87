package io.pinotext.it.backfill;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinotext.it.SharedSandbox;
import io.pinotext.it.backfill.Command.Child;
import io.pinotext.it.backfill.Command.Outcome;
import io.pinotext.sandbox.Sandbox;
import io.pinotext.standins.MaxComputeStandIn;
import io.pinotext.standins.OssStandIn;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.pinot.spi.utils.JsonUtils;
import org.awaitility.core.ConditionFactory;

/**
 * One table on the shared sandbox, with stand-ins, a bucket and a proxy of its own, and the
 * variables that load it. Each row carries the version of the load that wrote it.
 */
final class Scene implements AutoCloseable {
  static final long TODAY = LocalDate.now(ZoneOffset.UTC).toEpochDay();
  private static final AtomicInteger COUNT = new AtomicInteger();

  final Sandbox sandbox = SharedSandbox.get();
  final String table = "backfill" + COUNT.incrementAndGet();
  final Map<String, String> variables = new HashMap<>();
  final Path folder = Files.createDirectories(sandbox.directory().resolve(table));
  private final Deque<AutoCloseable> owned = new ArrayDeque<>();
  final MaxComputeStandIn maxCompute = own(MaxComputeStandIn.start(sandbox.objectStore()));
  final OssStandIn exportStore = own(OssStandIn.start(sandbox.objectStore()));
  final OssStandIn deepStore = own(OssStandIn.start(sandbox.objectStore()));
  final ControllerProxy proxy = own(new ControllerProxy(sandbox.controller().url()));
  final Path bucket = deepStore.createBucket(table);
  private String type = "OFFLINE";
  private String config = "";

  Scene() throws IOException {
    variables.put("MC__SERVICE_ACCOUNT", maxCompute.credentialsJson());
    variables.put("MC__OSS_SERVICE_ACCOUNT", exportStore.credentialsJson());
    variables.put("MC__OSS_DESTINATION_URI", "oss://" + table + "/exports/");
    variables.put("MC__OSS_ROLE_ARN", maxCompute.roleArn());
    variables.put("PINOT__HOST", proxy.url());
    variables.put("PINOT__TABLE_NAME", table);
    variables.put("PINOT__SEGMENT_KEY", "a");
    variables.put("PINOT__INPUT_FORMAT", "PARQUET");
    variables.put("PINOT__SEGMENT_COUNT", "2");
    variables.put("PINOT__DEEP_STORAGE_URI", "oss://" + table + "/segments");
    variables.put("PINOT__DEEP_STORAGE_OSS_SERVICE_ACCOUNT", deepStore.credentialsJson());
    variables.put("PINOT__WORK_DIR", folder.resolve("work").toString());
  }

  <T extends AutoCloseable> T own(T resource) {
    owned.push(resource);
    return resource;
  }

  String schema() {
    return """
        {"schemaName": "%s", "primaryKeyColumns": ["orderId"],
         "dimensionFieldSpecs": [
           {"name": "orderId", "dataType": "INT"}, {"name": "loadVersion", "dataType": "INT"}],
         "dateTimeFieldSpecs": [{"name": "orderDay", "dataType": "INT",
           "format": "1:DAYS:EPOCH", "granularity": "1:DAYS"}]}"""
        .formatted(table);
  }

  String config() {
    return config;
  }

  String tableWithType() {
    return table + "_" + type;
  }

  Scene createTable() throws IOException {
    return createTable("{}");
  }

  /** Creates the table from a plain config, with this JSON merged into it. */
  Scene createTable(String changes) throws IOException {
    JsonNode plain =
        JsonUtils.stringToJsonNode(
            """
            {"tableName": "%s", "tableType": "OFFLINE", "tenants": {}, "metadata": {},
             "segmentsConfig": {"timeColumnName": "orderDay", "replication": "1"},
             "tableIndexConfig": {}}"""
                .formatted(table));
    ObjectNode merged = JsonUtils.DEFAULT_READER.withValueToUpdate(plain).readValue(changes);
    type = merged.path("tableType").asText();
    config = merged.toString();
    sandbox.controller().addSchema(schema());
    // The sandbox has no minion, so the controller knows no task type.
    changeTables(
        () -> sandbox.controller().post("/tables?validationTypesToSkip=TASK", config).ok());
    own(() -> changeTables(this::dropTable));
    sandbox.controller().awaitServing(tableWithType());
    return this;
  }

  /** Pinot fails, or backs off for seconds, when it drops a table while it changes another. */
  private static synchronized void changeTables(Runnable change) {
    change.run();
  }

  private void dropTable() {
    sandbox.controller().delete("/tables/" + tableWithType() + "?retention=0d").ok();
    sandbox.controller().delete("/schemas/" + table).ok();
  }

  /** Has later runs export this many rows of today. */
  Scene rows(int version, int count) {
    return rows(version, count, TODAY);
  }

  Scene rows(int version, int count, long day) {
    return query(
        "SELECT range::INT AS orderId, %d AS loadVersion, %d AS orderDay FROM range(%d)"
            .formatted(version, day, count));
  }

  Scene query(String sql) {
    return file("MC__QUERY_FILE_PATH", sql);
  }

  /** Points a variable at a new file. */
  Scene file(String variable, String content) {
    try {
      Path file = Files.writeString(Files.createTempFile(folder, variable, ""), content);
      variables.put(variable, file.toString());
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Outcome run(String... arguments) {
    return start(arguments).join();
  }

  CompletableFuture<Outcome> start(String... arguments) {
    return Command.start(List.of(arguments), variables);
  }

  Child spawn(String... arguments) {
    Child child = Command.spawn(List.of(), List.of(arguments), variables, folder);
    own(child::kill);
    return child;
  }

  void clearFaults() {
    proxy.clear();
    Stream.of(maxCompute, exportStore, deepStore).forEach(standIn -> standIn.faults().clear());
  }

  /** What a query sees, as in "v1:20 v2:30" for 20 rows of version 1 and 30 of version 2. */
  String visible() {
    return sandbox
        .broker()
        .query("SELECT loadVersion, COUNT(*) FROM " + table + " GROUP BY 1 ORDER BY 1")
        .rows()
        .stream()
        .map(row -> "v" + row.get(0) + ":" + row.get(1))
        .collect(Collectors.joining(" "));
  }

  /** For changes that others made. What mc2pinot publishes must be there when it returns. */
  void awaitVisible(String expected) {
    patiently().ignoreExceptions().untilAsserted(() -> assertThat(visible()).isEqualTo(expected));
  }

  private static ConditionFactory patiently() {
    return await().pollInSameThread().dontCatchUncaughtExceptions().atMost(Duration.ofSeconds(60));
  }

  Watcher watch() {
    return own(new Watcher(this::visible));
  }

  JsonNode get(String call) {
    return sandbox.controller().get(segmentsPath(call)).ok().json();
  }

  JsonNode post(String call, String json) {
    return sandbox.controller().post(segmentsPath(call), json).ok().json();
  }

  private String segmentsPath(String call) {
    return "/segments/" + table + call + (call.contains("?") ? "&" : "?") + "type=" + type;
  }

  List<String> liveSegments() {
    return get("?excludeReplacedSegments=true")
        .path(0)
        .path(type)
        .valueStream()
        .map(JsonNode::asText)
        .sorted()
        .toList();
  }

  /** The entries of runs that have neither completed nor been reverted. */
  long openEntries() {
    return entriesOfRuns().filter(Scene::isOpen).count();
  }

  private static boolean isOpen(JsonNode entry) {
    return entry.path("state").asText().equals("IN_PROGRESS");
  }

  /** Leaves out the entries that only hide late pushes, which stay for a day. */
  private Stream<JsonNode> entriesOfRuns() {
    return get("/lineage")
        .path("lineageEntries")
        .valueStream()
        .filter(
            entry ->
                !isOpen(entry)
                    || !entry.path("segmentsFrom").isEmpty()
                    || entry.path("segmentsTo").toString().contains("_lock"));
  }

  /** Runs Pinot's retention manager until it has dropped replaced segments and runs' entries. */
  void sweepLineage() {
    String run = "/periodictask/run?taskname=RetentionManager&tableName=" + tableWithType();
    patiently()
        .pollInterval(Duration.ofMillis(500))
        .until(
            () -> {
              sandbox.controller().get(run).ok();
              return entriesOfRuns().findAny().isEmpty();
            });
  }

  /** Waits until a server holds this many segments, hidden ones included. */
  void awaitLoaded(int segments) {
    String view = "/tables/" + table + "/externalview";
    patiently()
        .until(
            () ->
                sandbox
                        .controller()
                        .get(view)
                        .ok()
                        .json()
                        .path(type)
                        .valueStream()
                        .filter(servers -> servers.toString().contains("ONLINE"))
                        .count()
                    == segments);
  }

  /** The keys of the objects in the bucket. */
  List<String> objects() {
    try (Stream<Path> files = Files.walk(bucket)) {
      return files
          .filter(Files::isRegularFile)
          .map(file -> bucket.relativize(file).toString())
          .sorted()
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void assertNothingIsLeft() {
    assertThat(objects()).isEmpty();
    assertThat(openEntries()).isZero();
  }

  /** Uploads a segment from Pinot's own builder, as another tool would. */
  void upload(String segment, int version, int count) {
    List<Map<String, Object>> rows =
        Stream.iterate(0, id -> id < count, id -> id + 1)
            .map(
                id ->
                    Map.<String, Object>of(
                        "orderId", id, "loadVersion", version, "orderDay", (int) TODAY))
            .toList();
    sandbox
        .controller()
        .upload(tableWithType(), sandbox.buildSegment(schema(), config, segment, rows));
  }

  @Override
  public void close() throws Exception {
    while (!owned.isEmpty()) {
      owned.pop().close();
    }
  }
}
