package io.pinotext.benchmarks.override;

import java.util.Map;
import java.util.stream.IntStream;

/** The workload: a click stream whose {@code userId} is raw, with or without an override. */
final class Clicks {
  static final int ROWS = 2_000_000;
  static final int USERS = 200_000;
  static final int PAGES = 20_000;

  private static final String OVERRIDE =
      """
      , "consumingOverride": {"encodingType": "DICTIONARY", "indexes": {"inverted": {}}}""";

  private Clicks() {}

  static String schema(String table) {
    return """
        {"schemaName": "%s",
         "dimensionFieldSpecs": [
           {"name": "userId", "dataType": "STRING"}, {"name": "page", "dataType": "INT"}],
         "metricFieldSpecs": [{"name": "amount", "dataType": "LONG"}],
         "dateTimeFieldSpecs": [{"name": "ts", "dataType": "LONG",
           "format": "1:MILLISECONDS:EPOCH", "granularity": "1:MILLISECONDS"}]}
        """
        .formatted(table);
  }

  static String table(String table, boolean override, String tenant, String streamConfigs) {
    return """
        {"tableName": "%s", "tableType": "REALTIME", "tenants": {"server": "%s"}, "metadata": {},
         "segmentsConfig": {"timeColumnName": "ts", "replication": "1"},
         "tableIndexConfig": {"noDictionaryColumns": ["userId", "amount", "ts"],
           "invertedIndexColumns": ["page"], "streamConfigs": %s},
         "fieldConfigList": [{"name": "userId", "encodingType": "RAW"%s}]}
        """
        .formatted(table, tenant, streamConfigs, override ? OVERRIDE : "");
  }

  /** Row {@code i}. Every user has as many rows as any other, spread over the whole segment. */
  static Map<String, Object> row(int i, int users) {
    return Map.of(
        "userId",
        user(i, users),
        "page",
        i % PAGES,
        "amount",
        i % 100L,
        "ts",
        1_700_000_000_000L + i);
  }

  static String user(int i, int users) {
    return "user-" + Long.toHexString(i * 7919L % users * 0x9E3779B97F4A7C15L);
  }

  /** The selective equality filter: one user's rows. */
  static String sumOfUser(String table, int i) {
    return "SELECT SUM(amount) FROM " + table + " WHERE userId = '" + user(i, USERS) + "'";
  }

  /** The answer to {@link #sumOfUser}, worked out from the rows. */
  static double expectedSum(int i) {
    return IntStream.iterate(i % USERS, row -> row < ROWS, row -> row + USERS)
        .map(row -> row % 100)
        .sum();
  }
}
