package io.pinotext.sandbox;

import static io.pinotext.sandbox.Rest.encode;
import static io.pinotext.sandbox.SandboxException.attempt;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;

/** Manages tables through the controller's REST API. */
public final class ControllerClient {
  private final Rest rest;
  private final BrokerClient broker;
  private final Topology topology;

  ControllerClient(Rest rest, BrokerClient broker, Topology topology) {
    this.rest = rest;
    this.broker = broker;
    this.topology = topology;
  }

  public String url() {
    return rest.url();
  }

  public Reply get(String path) {
    return rest.get(path);
  }

  public Reply delete(String path) {
    return rest.send("DELETE", path, "");
  }

  public Reply post(String path, String json) {
    return rest.send("POST", path, json);
  }

  public Reply put(String path, String json) {
    return rest.send("PUT", path, json);
  }

  public void addSchema(String json) {
    post("/schemas", json).ok();
  }

  /** Replaces a schema, even by one that Pinot calls incompatible. Reloads nothing. */
  public void updateSchema(String json) {
    put("/schemas/" + Json.parse(json).path("schemaName").asText() + "?force=true", json).ok();
  }

  /** Adds a table and waits until it can be queried. */
  public void addTable(String json) {
    post("/tables", json).ok();
    awaitServing(tableWithType(json));
  }

  public void updateTable(String json) {
    put("/tables/" + tableWithType(json), json).ok();
  }

  /** Drops both types of a table and its schema, and waits until the name is free again. */
  public void dropTable(String rawName) {
    delete("/tables/" + rawName + "?retention=0d").ok();
    delete("/schemas/" + rawName).ok();
    Set<String> tables = Set.of(rawName + "_OFFLINE", rawName + "_REALTIME");
    Waiting.until(
        rawName + " is gone",
        () -> Json.strings(get("/zk/ls?path=" + znode("EXTERNALVIEW")).ok().json()),
        present -> Collections.disjoint(present, tables));
  }

  /** Pushes a segment archive and waits until it is served. */
  public void upload(String tableWithType, Path archive) {
    String boundary = UUID.randomUUID().toString();
    BodyPublisher body =
        BodyPublishers.concat(
            BodyPublishers.ofString(
                "--%s\r\nContent-Disposition: form-data; name=\"segment\"; filename=\"segment\"\r\n\r\n"
                    .formatted(boundary)),
            attempt("read " + archive, () -> BodyPublishers.ofFile(archive)),
            BodyPublishers.ofString("\r\n--" + boundary + "--\r\n"));
    String path =
        "/v2/segments?tableName=%s&tableType=%s"
            .formatted(
                tableWithType.substring(0, tableWithType.lastIndexOf('_')), type(tableWithType));
    rest.send("POST", path, "multipart/form-data; boundary=" + boundary, body).ok();
    awaitServing(tableWithType);
  }

  /** The segments that queries read, sorted: not those that segment lineage hides. */
  public List<String> segments(String tableWithType) {
    JsonNode json = get("/segments/" + tableWithType + "?excludeReplacedSegments=true").ok().json();
    return Json.strings(json.path(0).path(type(tableWithType))).stream().sorted().toList();
  }

  public List<String> consumingSegments(String rawName) {
    return states(rawName + "_REALTIME", "idealstate")
        .propertyStream()
        .filter(segment -> Json.strings(segment.getValue()).contains("CONSUMING"))
        .map(Map.Entry::getKey)
        .sorted()
        .toList();
  }

  /** Moves an immutable segment to exactly these servers, and waits until they serve it. */
  public void place(String tableWithType, String segment, Role... servers) {
    String path = "?path=" + znode("IDEALSTATES/" + tableWithType);
    Waiting.until(
        segment + " is reassigned",
        () -> {
          int version = get("/zk/stat" + path).ok().json().path("version").asInt();
          JsonNode idealState = get("/zk/get" + path).ok().json();
          if (!(idealState.path("mapFields").path(segment) instanceof ObjectNode replicas)) {
            throw new IllegalArgumentException(tableWithType + " has no segment " + segment);
          }
          replicas.removeAll();
          for (Role server : servers) {
            replicas.put(topology.instanceId(server), "ONLINE");
          }
          return put("/zk/put" + path + "&expectedVersion=" + version, idealState.toString());
        },
        reply -> reply.status() == 200);
    awaitServing(tableWithType);
  }

  /** Commits the consuming segments, and waits until they and their successors are served. */
  public void forceCommit(String rawName) {
    List<String> committing = consumingSegments(rawName);
    post("/tables/" + rawName + "/forceCommit", "").ok();
    Waiting.until(
        committing + " are committed",
        () -> consumingSegments(rawName),
        consuming -> Collections.disjoint(consuming, committing));
    awaitServing(rawName + "_REALTIME");
  }

  /** Reloads every segment, and waits until the controller reports the job as done. */
  public void reload(String tableWithType) {
    String jobs =
        post("/segments/" + tableWithType + "/reload", "").ok().json().path("status").asText();
    String job = Json.parse(jobs).path(tableWithType).path("reloadJobId").asText();
    Waiting.until(
        tableWithType + " is reloaded",
        () -> get("/segments/segmentReloadStatus/" + job).ok().json(),
        status -> status.path("successCount").asInt() >= status.path("totalSegmentCount").asInt());
    awaitServing(tableWithType);
  }

  /** Waits until every replica is in its intended state and the broker routes to them. */
  public void awaitServing(String tableWithType) {
    Waiting.until(tableWithType + " is served", () -> obstacle(tableWithType), String::isEmpty);
  }

  private String obstacle(String tableWithType) {
    JsonNode intended = states(tableWithType, "idealstate");
    JsonNode actual = states(tableWithType, "externalview");
    if (!(intended.isEmpty() && actual.isEmpty()) && !intended.equals(actual)) {
      return "the replicas are " + actual + ", not " + intended;
    }
    JsonNode routes = broker.get("/debug/routingTable/" + tableWithType).ok().json();
    Set<String> routed = new TreeSet<>();
    for (Map.Entry<String, JsonNode> server : routes.path(tableWithType).properties()) {
      Json.strings(server.getValue()).stream()
          .filter(segment -> intended.path(segment).has(server.getKey()))
          .forEach(routed::add);
    }
    return List.copyOf(routed).equals(segments(tableWithType)) ? "" : "the routes are " + routes;
  }

  private JsonNode states(String tableWithType, String view) {
    return get("/tables/" + tableWithType + "/" + view).ok().json().path(type(tableWithType));
  }

  private static String znode(String path) {
    return encode("/" + Topology.CLUSTER + "/" + path);
  }

  private static String type(String tableWithType) {
    return tableWithType.substring(tableWithType.lastIndexOf('_') + 1);
  }

  private static String tableWithType(String tableJson) {
    JsonNode table = Json.parse(tableJson);
    String name = table.path("tableName").asText();
    String suffix =
        table.path("tableType").asText().equalsIgnoreCase("REALTIME") ? "_REALTIME" : "_OFFLINE";
    return name.endsWith(suffix) ? name : name + suffix;
  }
}
