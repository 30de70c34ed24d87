package io.pinotext.sandbox;

import static io.pinotext.sandbox.Rest.encode;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Looks into one server, through the paths of Pinot's server admin API. */
public final class ServerClient {
  private final Rest rest;
  private final Path indexDirectory;

  ServerClient(Rest rest, Path indexDirectory) {
    this.rest = rest;
    this.indexDirectory = indexDirectory;
  }

  public Reply get(String path) {
    return rest.get(path);
  }

  /** The segments that the server has loaded, sorted. */
  public List<String> segments(String tableWithType) {
    Reply reply = get("/tables/" + tableWithType + "/segments");
    return reply.status() == 404
        ? List.of()
        : Json.strings(reply.ok().json().path("segments")).stream().sorted().toList();
  }

  public ColumnShape shape(String tableWithType, String segment, String column) {
    String path = "/tables/%s/segments/%s/metadata?columns=%s";
    JsonNode json = get(path.formatted(tableWithType, encode(segment), encode(column))).ok().json();
    JsonNode indexes = json.path("indexes").path(column);
    if (indexes.isMissingNode()) {
      throw new SandboxException("Segment " + segment + " stores no column " + column);
    }
    Set<String> present =
        indexes
            .propertyStream()
            .filter(index -> index.getValue().asText().equals("YES"))
            .map(Map.Entry::getKey)
            .collect(Collectors.toCollection(TreeSet::new));
    return new ColumnShape(!json.has("columns"), present, json.at("/columns/0"));
  }

  /** Where the server keeps an immutable segment. */
  public Path segmentDirectory(String tableWithType, String segment) {
    return indexDirectory.resolve(tableWithType).resolve(segment);
  }
}
