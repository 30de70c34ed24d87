package io.pinotext.benchmarks.backfill;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.pinot.spi.utils.JsonUtils;

/**
 * Generated rows and the table that takes them. Every value is a function of the row number.
 *
 * @param select the columns, as DuckDB expressions over the row number {@code n} and the macro
 *     {@code pick(n, salt, bound)}
 * @param dimensions with {@code metrics}, columns as {@code name:TYPE} or {@code name:TYPE[]}
 */
record Workload(
    String name,
    String select,
    List<String> dimensions,
    List<String> metrics,
    List<String> raw,
    List<String> inverted) {

  private static final String TIME = "1767225600000 + n * 650 + pick(n, 0, 5000) AS event_time";

  /** Sixteen columns of a shop's orders: a unique id, keys, labels, a list and measures. */
  static Workload orders() {
    String select =
        """
        md5(n::VARCHAR) AS order_id,
        pick(n, 1, 600000) AS customer_id,
        pick(n, 2, 20000)::INT AS merchant_id,
        'city-' || floor(300 * pow(pick(n, 3, 10000) / 1e4, 3))::INT AS city,
        ['ID', 'MY', 'PH', 'SG', 'TH'][1 + pick(n, 4, 5)] AS country,
        ['PLACED', 'PAID', 'SENT', 'RETURNED'][1 + pick(n, 5, 4)] AS status,
        'sku-' || pick(n, 6, 80000) AS sku,
        if(pick(n, 7, 10) < 3, 'promo-' || pick(n, 8, 500), NULL) AS promo_code,
        ['tag-' || pick(n + k, 10, 40) FOR k IN range(1 + pick(n, 9, 3))] AS tags,
        pick(n, 11, 2) = 1 AS is_member,
        (1 + pick(n, 12, 9))::INT AS quantity,
        pick(n, 13, 500000) / 1e2 AS amount,
        pick(n, 14, 2000) / 1e2 AS discount,
        pick(n, 15, 7200) AS delivery_seconds,
        (pick(n, 16, 50) / 10)::FLOAT AS rating,
        """;
    return new Workload(
        "orders",
        select + TIME,
        words(
            "order_id:STRING customer_id:LONG merchant_id:INT city:STRING country:STRING"
                + " status:STRING sku:STRING promo_code:STRING tags:STRING[] is_member:BOOLEAN"),
        words("quantity:INT amount:DOUBLE discount:DOUBLE delivery_seconds:LONG rating:FLOAT"),
        words("order_id amount discount delivery_seconds event_time"),
        words("city status"));
  }

  /** Three hundred columns, each with a value in one row of twenty. */
  static Workload sparse() {
    StringBuilder select = new StringBuilder();
    List<String> dimensions = new ArrayList<>();
    for (int i = 0; i < 300; i++) {
      String number = "pick(n, %d, %d)".formatted(1000 + i, 10 + 7 * i);
      String value = List.of("'v' || " + number, number, number + " / 4").get(i % 3);
      select.append("if(pick(n, %d, 20) = 0, %s, NULL) AS c%d, ".formatted(1 + i, value, i));
      dimensions.add("c" + i + ":" + List.of("STRING", "LONG", "DOUBLE").get(i % 3));
    }
    return new Workload("sparse", select + TIME, dimensions, List.of(), List.of(), List.of());
  }

  /** Long strings that hardly repeat: a URL with a dictionary, and a raw message and token. */
  static Workload longStrings() {
    String select =
        """
        'https://shop.example/catalog/' || pick(n, 1, 5000) || '/item?session=' || md5('u' || n - n % 50 // 49) AS url,
        array_to_string([['error', 'request', 'timeout', 'from', 'user', 'cache', 'retry', 'shard'][1 + pick(n, 20 + k, 8)]
          || '=' || pick(n, 60 + k, 100000) FOR k IN range(12 + pick(n, 2, 12))], ' ') AS message,
        sha256(n::VARCHAR) AS token,
        """;
    return new Workload(
        "strings",
        select + TIME,
        words("url:STRING message:STRING token:STRING"),
        List.of(),
        words("message token event_time"),
        List.of());
  }

  private static List<String> words(String text) {
    return List.of(text.split(" "));
  }

  String schema(List<String> moreMetrics) throws IOException {
    List<String> allMetrics = new ArrayList<>(metrics);
    allMetrics.addAll(moreMetrics);
    Map<String, String> time =
        Map.of(
            "name",
            "event_time",
            "dataType",
            "LONG",
            "format",
            "1:MILLISECONDS:EPOCH",
            "granularity",
            "1:MILLISECONDS");
    return JsonUtils.objectToString(
        Map.of(
            "schemaName", name,
            "dimensionFieldSpecs", dimensions.stream().map(Workload::field).toList(),
            "metricFieldSpecs", allMetrics.stream().map(Workload::field).toList(),
            "dateTimeFieldSpecs", List.of(time)));
  }

  private static Map<String, Object> field(String column) {
    List<String> parts = List.of(column.split("[:\\[]"));
    return Map.of(
        "name", parts.get(0), "dataType", parts.get(1), "singleValueField", !column.endsWith("[]"));
  }

  String tableConfig(Map<String, Object> moreIndexConfig, Map<String, Object> ingestion)
      throws IOException {
    Map<String, Object> indexes = new HashMap<>(moreIndexConfig);
    indexes.put("nullHandlingEnabled", true);
    indexes.put("noDictionaryColumns", raw);
    indexes.put("invertedIndexColumns", inverted);
    indexes.put("createInvertedIndexDuringSegmentGeneration", true);
    return JsonUtils.objectToString(
        Map.of(
            "tableName",
            name,
            "tableType",
            "OFFLINE",
            "segmentsConfig",
            Map.of("timeColumnName", "event_time", "replication", "1"),
            "tenants",
            Map.of(),
            "metadata",
            Map.of(),
            "tableIndexConfig",
            indexes,
            "ingestionConfig",
            ingestion));
  }
}
