package io.pinotext.it.sandbox;

import io.pinotext.sandbox.Sandbox;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A small table for the sandbox's own tests. */
record Orders(Sandbox sandbox, String name) {
  static final long TIME = 1_700_000_000_000L;

  String schema() {
    return """
        {"schemaName": "%s", "primaryKeyColumns": ["id"],
         "dimensionFieldSpecs": [
           {"name": "id", "dataType": "INT"}, {"name": "city", "dataType": "STRING"}],
         "dateTimeFieldSpecs": [{"name": "ts", "dataType": "LONG",
           "format": "1:MILLISECONDS:EPOCH", "granularity": "1:MILLISECONDS"}]}
        """
        .formatted(name);
  }

  String offline(String indexing) {
    return """
        {"tableName": "%s", "tableType": "OFFLINE", "tenants": {}, "metadata": {},
         "segmentsConfig": {"replication": "1", "timeColumnName": "ts"},
         "tableIndexConfig": {%s}}
        """
        .formatted(name, indexing);
  }

  String realtime(String streamConfigs, int replicas, String more) {
    return """
        {"tableName": "%s", "tableType": "REALTIME", "tenants": {}, "metadata": {},
         "segmentsConfig": {"replication": "%d", "timeColumnName": "ts"},
         "tableIndexConfig": {"noDictionaryColumns": ["city"], "streamConfigs": %s}%s}
        """
        .formatted(name, replicas, streamConfigs, more);
  }

  void add(String tableConfig) {
    sandbox.controller().addSchema(schema());
    sandbox.controller().addTable(tableConfig);
  }

  Path segment(String segment, int rows) {
    List<Map<String, Object>> records =
        IntStream.range(0, rows)
            .mapToObj(id -> Map.<String, Object>of("id", id, "city", "c" + id % 2, "ts", TIME))
            .toList();
    return sandbox.buildSegment(schema(), offline(""), segment, records);
  }

  static String message(int id, String city) {
    return "{\"id\": %d, \"city\": \"%s\", \"ts\": %d}".formatted(id, city, TIME);
  }

  void awaitCount(int rows) {
    sandbox.broker().awaitValue("SELECT COUNT(*) FROM " + name, rows);
  }
}
