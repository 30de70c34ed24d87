package io.pinotext.benchmarks.soak;

import static io.pinotext.benchmarks.soak.EventModel.NEVER;
import static java.util.stream.Collectors.joining;

import io.pinotext.benchmarks.soak.EventModel.Column;
import io.pinotext.sandbox.ColumnShape;
import io.pinotext.sandbox.Role;
import io.pinotext.sandbox.Sandbox;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;

/** The Kafka-fed table: its rows, its schema changes and its commits. */
final class Events {
  static final String TABLE = "events";

  /** A row sent this long ago must be in every complete answer. */
  private static final long FRESHNESS_NANOS = TimeUnit.SECONDS.toNanos(60);

  private final Sandbox sandbox;
  private final Tally tally;
  private final List<Column> columns = new CopyOnWriteArrayList<>();
  private final NavigableMap<Long, Long> lastIdByTime = new ConcurrentSkipListMap<>();
  private long nextId;

  Events(Sandbox sandbox, Tally tally) {
    this.sandbox = sandbox;
    this.tally = tally;
    columns.add(new Column(0, "INT", 0, NEVER));
    sandbox.kafka().createTopic(TABLE, 1);
    sandbox.controller().addSchema(schema(columns));
    // One partition read from one replica: an answer then covers a prefix of the stream.
    sandbox
        .controller()
        .addTable(
            """
            {"tableName": "events", "tableType": "REALTIME", "tenants": {}, "metadata": {},
             "segmentsConfig": {"replication": "2", "timeColumnName": "ts"},
             "routing": {"instanceSelectorType": "replicaGroup"},
             "tableIndexConfig": {"streamConfigs": %s},
             "fieldConfigList": [{"name": "userId", "encodingType": "RAW", "consumingOverride":
               {"encodingType": "DICTIONARY", "indexes": {"inverted": {}}}}]}
            """
                .formatted(sandbox.kafka().streamConfigs(TABLE)));
  }

  /** The columns that queries may name, as they stand now. */
  List<Column> columns() {
    return columns;
  }

  /** The last row that is old enough to be owed, or -1. */
  long lastOwedId() {
    Map.Entry<Long, Long> sent = lastIdByTime.floorEntry(System.nanoTime() - FRESHNESS_NANOS);
    return sent == null ? -1 : sent.getValue();
  }

  synchronized void send(int rows) {
    sandbox
        .kafka()
        .send(TABLE, LongStream.range(nextId, nextId + rows).mapToObj(this::message).toList());
    nextId += rows;
    lastIdByTime.put(System.nanoTime(), nextId - 1);
    tally.count("rows sent through Kafka", rows);
  }

  /** Takes the newest column a step along INT, LONG, then DOUBLE or BIG_DECIMAL, or adds one. */
  void changeSchema() {
    List<Column> changed = new ArrayList<>(columns);
    Column last = changed.get(changed.size() - 1);
    String wider =
        switch (last.type()) {
          case "INT" -> "LONG";
          case "LONG" -> last.number() % 2 == 0 ? "DOUBLE" : "BIG_DECIMAL";
          default -> "";
        };
    if (wider.isEmpty()) {
      Column added = new Column(changed.size(), "INT", NEVER, NEVER);
      changed.add(added);
      sandbox.controller().updateSchema(schema(changed));
      sandbox.broker().awaitValue("SELECT MAX(" + added.name() + ") FROM events", 0.0);
      columns.add(added);
      tally.count("columns added");
    } else {
      Column widened = new Column(last.number(), wider, last.filledFrom(), last.wideFrom());
      changed.set(last.number(), widened);
      sandbox.controller().updateSchema(schema(changed));
      columns.set(last.number(), widened);
      tally.count("columns widened");
    }
  }

  /** Commits, checks the override on both sides of the commit, and starts to use the new schema. */
  void commit() {
    String segment = sandbox.controller().consumingSegments(TABLE).get(0);
    expectIndexed(segment, true);
    sandbox.controller().forceCommit(TABLE);
    expectIndexed(segment, false);
    tally.count("commits");
    synchronized (this) {
      Column last = columns.get(columns.size() - 1);
      long wideFrom = last.type().equals("INT") ? NEVER : Math.min(last.wideFrom(), nextId);
      columns.set(
          last.number(),
          new Column(last.number(), last.type(), Math.min(last.filledFrom(), nextId), wideFrom));
    }
  }

  /** Waits until every row that was sent can be counted. */
  synchronized void awaitAllRows() {
    sandbox.broker().awaitValue("SELECT COUNT(*) FROM events", nextId);
  }

  private void expectIndexed(String segment, boolean indexed) {
    for (Role server : Role.SERVERS) {
      ColumnShape shape = sandbox.server(server).shape(TABLE + "_REALTIME", segment, "userId");
      if (shape.dictionary() != indexed || shape.invertedIndex() != indexed) {
        tally.fault("segments of the wrong shape", segment + " on " + server + " has " + shape);
      }
    }
  }

  private String message(long id) {
    String metrics =
        columns.stream()
            .filter(column -> id >= column.filledFrom())
            .map(column -> "\"" + column.name() + "\":" + column.value(id))
            .collect(joining(","));
    return "{\"id\":%d,\"userId\":%d,\"ts\":%d,%s}"
        .formatted(id, EventModel.user(id), System.currentTimeMillis(), metrics);
  }

  private static String schema(List<Column> columns) {
    return """
        {"schemaName": "events",
         "dimensionFieldSpecs": [
           {"name": "id", "dataType": "LONG"}, {"name": "userId", "dataType": "LONG"}],
         "metricFieldSpecs": [%s],
         "dateTimeFieldSpecs": [{"name": "ts", "dataType": "LONG",
           "format": "1:MILLISECONDS:EPOCH", "granularity": "1:MILLISECONDS"}]}
        """
        .formatted(
            columns.stream()
                .map(c -> "{\"name\": \"%s\", \"dataType\": \"%s\"}".formatted(c.name(), c.type()))
                .collect(joining(",")));
  }
}
