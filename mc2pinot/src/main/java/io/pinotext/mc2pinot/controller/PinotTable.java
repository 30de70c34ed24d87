package io.pinotext.mc2pinot.controller;

import static io.pinotext.mc2pinot.controller.ControllerHttp.escape;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinotext.mc2pinot.controller.ControllerHttp.Call;
import io.pinotext.mc2pinot.failure.BackfillException;
import io.pinotext.mc2pinot.settings.Setting;
import java.io.Serializable;
import java.net.http.HttpRequest.BodyPublishers;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;

/**
 * The controller's calls on one table. All retry by themselves, except those named {@code try...}:
 * these may take effect although they fail, so the caller must look before it repeats them.
 */
public final class PinotTable implements Serializable {
  private static final long serialVersionUID = 1L;

  /** What to do when the controller cannot copy staged segments. */
  public static final String COPY_REMEDY =
      "The controller copies only within the store of its controller.data.dir. Stage there, or keep"
          + " the staged files as the live copy with "
          + Setting.DEEP_STORE_COPY.variable()
          + "=false.";

  private final ControllerHttp http;
  private final TableName name;

  PinotTable(ControllerHttp http, TableName name) {
    this.http = http;
    this.name = name;
  }

  public TableName name() {
    return name;
  }

  /** The same table with short time-outs, for a run that is on its way out. */
  public PinotTable hurried() {
    return new PinotTable(http.hurried(), name);
  }

  /** Repeats an attempt while the {@code try...} call in it fails in a way that may pass. */
  public <T> T retrying(Supplier<T> attempt) {
    return http.retrying(attempt);
  }

  /** Tells this table from one of the same name in another cluster. */
  public String creationTime() {
    return http.send(Call.get("read the stats of " + name, tablePath("stats")))
        .path(name.type().name())
        .path("creationTime")
        .asText();
  }

  /** False only when the controller says so: a proxy may not pass the question on. */
  public boolean permits(String accessType) {
    String path = "/auth/verify?tableName=" + escape(name.raw()) + "&accessType=" + accessType;
    return askOnce(Call.get("check permissions", path))
        .map(yes -> yes.asBoolean(true))
        .orElse(true);
  }

  /** The scheme of the controller's own segment folder. Empty if it does not tell. */
  public Optional<String> dataDirectoryScheme() {
    return askOnce(Call.get("read the controller's config", "/appconfigs"))
        .map(configs -> configs.path("pinotConfig").path("controller.data.dir").textValue())
        .map(folder -> folder.contains(":/") ? StringUtils.substringBefore(folder, ":") : "file");
  }

  /** The segments that lineage does not hide. */
  public Set<String> liveSegments() {
    String path = segmentsPath("") + "&excludeReplacedSegments=true";
    return texts(
        http.send(Call.get("list the segments of " + name, path)).path(0).path(name.type().name()));
  }

  /** Every segment that has metadata, hidden ones included. */
  public List<SegmentRecord> segmentRecords() {
    return http.send(Call.get("read the segment metadata of " + name, segmentsPath("/zkmetadata")))
        .propertyStream()
        .map(segment -> SegmentRecord.read(segment.getKey(), segment.getValue()))
        .toList();
  }

  /** By segment, the servers that should hold it. */
  public Map<String, Map<String, String>> idealState() {
    return states("idealstate");
  }

  /** By segment and server, the state that the server reports. */
  public Map<String, Map<String, String>> externalView() {
    return states("externalview");
  }

  private Map<String, Map<String, String>> states(String view) {
    Map<String, Map<String, String>> states = new HashMap<>();
    http.send(Call.get("read the segment states of " + name, tablePath(view)))
        .path(name.type().name())
        .forEachEntry(
            (segment, servers) -> {
              Map<String, String> byServer = new HashMap<>();
              servers.forEachEntry((server, state) -> byServer.put(server, state.asText()));
              states.put(segment, byServer);
            });
    return states;
  }

  /** Adds a segment. Pushing the same one again changes nothing. */
  public void push(String segment, long size, Push push, Runnable beforeEachAttempt) {
    // Uploads ignore the database header, so the table's name carries the database.
    String path =
        "/v2/segments?tableName="
            + escape(name.raw())
            + "&tableType="
            + name.type()
            + "&enableParallelPushProtection=true";
    Duration transfer = Duration.ofSeconds(size >> 20);
    Call call = new Call("push " + segment, "POST", path, push.headers(), push.body(), transfer);
    http.retrying(
        () -> {
          beforeEachAttempt.run();
          try {
            return http.sendOnce(call);
          } catch (CallFailed e) {
            throw push.asksForCopy() && e.status() == 500 ? cannotCopy(e) : e;
          }
        });
  }

  private static RuntimeException cannotCopy(CallFailed call) {
    String problem = String.valueOf(call.failure().getMessage());

    // Pinot's check that both URIs have the same scheme fails without a message.
    return problem.contains("uploading segment: null") || problem.contains("PinotFS for scheme")
        ? BackfillException.settings(problem, COPY_REMEDY)
        : new CallFailed(
            call.status(),
            BackfillException.service(problem, call.failure().remedy() + " " + COPY_REMEDY, null));
  }

  public void delete(Collection<String> segments) {
    // The DELETE form of this call drops the whole table's segments if its list gets lost.
    if (!segments.isEmpty()) {
      http.send(Call.post("delete segments of " + name, segmentsPath("/delete"), segments));
    }
  }

  /** Asks the servers to load a segment again, and returns the job's id. */
  public String reload(String segment) {
    String path = segmentsPath("/" + escape(segment) + "/reload");
    String status = http.send(bodiless("reload " + segment, path)).path("status").asText();
    return StringUtils.defaultString(StringUtils.substringBetween(status, "job id: ", ","));
  }

  /** False only when the controller says that servers are still at it. */
  public boolean hasReloaded(String job) {
    return askOnce(Call.get("follow a reload", "/segments/segmentReloadStatus/" + escape(job)))
        .map(
            status ->
                status.path("successCount").asInt() >= status.path("totalSegmentCount").asInt())
        .orElse(true);
  }

  /** The rows that one broker finds in segments whose names end so. Empty if it cannot be asked. */
  public Optional<Long> rowsServed(String nameEnding) {
    String sql =
        "SET skipUpsert = true; SELECT COUNT(*) FROM \"%s\" WHERE $segmentName LIKE '%%%s'"
            .formatted(name.toString().replace("\"", "\"\""), nameEnding.replace("'", "''"));
    return askOnce(Call.post("query " + name, "/sql", Map.of("sql", sql)))
        .filter(answer -> answer.has("numDocsScanned") && answer.path("exceptions").isEmpty())
        .map(answer -> answer.at("/resultTable/rows/0/0").asLong());
  }

  public List<LineageEntry> lineage() {
    return http.send(Call.get("read the lineage of " + name, segmentsPath("/lineage")))
        .path("lineageEntries")
        .propertyStream()
        .map(
            entry ->
                new LineageEntry(
                    entry.getKey(),
                    texts(entry.getValue().path("segmentsFrom")),
                    texts(entry.getValue().path("segmentsTo")),
                    LineageEntry.State.valueOf(entry.getValue().path("state").asText())))
        .toList();
  }

  /**
   * Opens a lineage entry and returns its id.
   *
   * @param takeOver revert the unfinished entries that share a name with this one, rather than fail
   */
  public String tryStartReplace(Set<String> from, Set<String> to, boolean takeOver) {
    String path = segmentsPath("/startReplaceSegments") + "&forceCleanup=" + takeOver;
    return http.sendOnce(
            Call.post(
                "start replacing segments of " + name,
                path,
                Map.of("segmentsFrom", from, "segmentsTo", to)))
        .path("segmentLineageEntryId")
        .asText();
  }

  /** Completes an entry with a subset of its new segments, or with all if none is given. */
  public void tryEndReplace(String entry, Set<String> to) {
    String path = segmentsPath("/endReplaceSegments") + "&segmentLineageEntryId=" + escape(entry);
    http.sendOnce(
        Call.post("switch to the new segments of " + name, path, Map.of("segmentsTo", to)));
  }

  /** Reverts an entry, even a completed one, and deletes its new segments. */
  public void tryRevertReplace(String entry) {
    String path =
        segmentsPath("/revertReplaceSegments")
            + "&forceRevert=true&segmentLineageEntryId="
            + escape(entry);
    http.sendOnce(Call.post("revert the lineage entry of " + name, path, Map.of()));
  }

  /** For what a run can do without, and so may not be permitted. */
  private Optional<JsonNode> askOnce(Call call) {
    try {
      return Optional.of(http.sendOnce(call));
    } catch (CallFailed e) {
      return Optional.empty();
    }
  }

  private static Call bodiless(String purpose, String path) {
    return new Call(purpose, "POST", path, Map.of(), BodyPublishers.noBody(), Duration.ZERO);
  }

  private String segmentsPath(String call) {
    return "/segments/" + escape(name.toString()) + call + "?type=" + name.type();
  }

  private String tablePath(String call) {
    return "/tables/" + escape(name.toString()) + "/" + call;
  }

  private static Set<String> texts(JsonNode array) {
    Set<String> texts = new TreeSet<>();
    array.forEach(text -> texts.add(text.asText()));
    return texts;
  }
}
