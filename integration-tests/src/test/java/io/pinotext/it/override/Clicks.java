package io.pinotext.it.override;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinotext.sandbox.BrokerClient;
import io.pinotext.sandbox.ColumnShape;
import io.pinotext.sandbox.Role;
import io.pinotext.sandbox.Sandbox;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A Kafka-fed table on both servers, whose {@code userId} is raw, and a model of its rows. */
final class Clicks implements AutoCloseable {
  static final String OVERRIDE =
      """
      {"encodingType": "DICTIONARY", "indexes": {"inverted": {"enabled": true}}}""";

  private static final int USERS = 10;

  final String name;
  private final Sandbox sandbox;
  private int rows;

  /** Creates the topic and the schema, but not yet the table. */
  Clicks(Sandbox sandbox, String name) {
    this.sandbox = sandbox;
    this.name = name;
    sandbox.kafka().createTopic(name, 1);
    sandbox.controller().addSchema(schema());
  }

  String schema() {
    return """
        {"schemaName": "%s",
         "dimensionFieldSpecs": [
           {"name": "userId", "dataType": "STRING"}, {"name": "page", "dataType": "INT"}],
         "dateTimeFieldSpecs": [{"name": "ts", "dataType": "LONG",
           "format": "1:MILLISECONDS:EPOCH", "granularity": "1:MILLISECONDS"}]}
        """
        .formatted(name);
  }

  String table(@Nullable String override) {
    return """
        {"tableName": "%s", "tableType": "REALTIME", "tenants": {}, "metadata": {},
         "segmentsConfig": {"timeColumnName": "ts", "replication": "2"},
         "tableIndexConfig": {"noDictionaryColumns": ["userId"], "bloomFilterColumns": ["userId"],
           "streamConfigs": %s},
         "fieldConfigList": [{"name": "userId", "encodingType": "RAW"%s}]}
        """
        .formatted(
            name,
            sandbox.kafka().streamConfigs(name),
            override == null ? "" : ", \"consumingOverride\": " + override);
  }

  /** The table config as the controller returns it. */
  JsonNode stored() {
    return sandbox.controller().get("/tables/" + name).ok().json().path("REALTIME");
  }

  /** Sends ten more rows of each user, and waits until queries see them. */
  void ingest() {
    List<String> messages =
        IntStream.range(rows, rows + 10 * USERS)
            .mapToObj(
                i ->
                    "{\"userId\": \"u%d\", \"page\": %d, \"ts\": %d}"
                        .formatted(i % USERS, i, 1_700_000_000_000L + i))
            .toList();
    sandbox.kafka().send(name, messages);
    rows += messages.size();
    checkAnswers();
  }

  void checkAnswers() {
    BrokerClient broker = sandbox.broker();
    int each = rows / USERS;
    broker.awaitValue("SELECT COUNT(*) FROM " + name + " WHERE userId = 'u9'", each);
    broker.awaitValue(
        "SELECT COUNT(*) FROM " + name + " WHERE userId NOT IN ('u1', 'nobody')", rows - each);
    broker.awaitValue(
        "SELECT page FROM " + name + " WHERE userId = 'u3' ORDER BY page DESC LIMIT 1",
        rows - USERS + 3);
    broker.awaitRows(
        "SELECT userId, COUNT(*) FROM "
            + name
            + " WHERE userId > 'u7' GROUP BY userId ORDER BY userId",
        List.of(List.of("u8", each), List.of("u9", each)));
  }

  String consumingSegment() {
    return sandbox.controller().consumingSegments(name).get(0);
  }

  /** Force-commits, and returns the name of the committed segment. */
  String commit() {
    String segment = consumingSegment();
    sandbox.controller().forceCommit(name);
    return segment;
  }

  ColumnShape shape(Role server, String segment, String column) {
    return sandbox.server(server).shape(name + "_REALTIME", segment, column);
  }

  /** The file that holds every index of a committed segment. */
  Path indexFile(Role server, String segment) {
    return sandbox
        .server(server)
        .segmentDirectory(name + "_REALTIME", segment)
        .resolve("v3/columns.psf");
  }

  void assertIndexedWhileConsuming(boolean indexed, List<Role> servers) {
    for (Role server : servers) {
      ColumnShape shape = shape(server, consumingSegment(), "userId");
      assertThat(shape.consuming()).isTrue();
      assertThat(List.of(shape.dictionary(), shape.invertedIndex()))
          .as("%s on %s", shape, server)
          .containsOnly(indexed);
    }
  }

  void assertRawOnDisk(String segment) {
    for (Role server : Role.SERVERS) {
      ColumnShape shape = shape(server, segment, "userId");
      assertThat(shape.consuming()).isFalse();
      assertThat(shape.indexes()).containsExactlyInAnyOrder("forward-index", "bloom-filter");
      assertThat(shape.metadata().required("hasDictionary").asBoolean()).isFalse();
      assertThat(shape.metadata().required("cardinality").asInt()).isNegative();
      assertThat(shape(server, segment, "page").dictionary()).isTrue();
    }
  }

  @Override
  public void close() {
    sandbox.controller().dropTable(name);
  }
}
