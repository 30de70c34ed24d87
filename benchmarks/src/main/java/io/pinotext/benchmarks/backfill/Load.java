package io.pinotext.benchmarks.backfill;

import java.io.IOException;
import java.util.List;
import java.util.Map;

/** Input files and the table to build from them. */
record Load(Dataset data, String schema, String tableConfig) {
  static Load plain(Dataset data) throws IOException {
    return new Load(
        data, data.workload().schema(List.of()), data.workload().tableConfig(Map.of(), Map.of()));
  }

  /** Partitioned by one column, and sorted by customer. */
  static Load partitioned(Dataset orders, String column, int partitions) throws IOException {
    Map<String, Object> function = Map.of("functionName", "Murmur", "numPartitions", partitions);
    Map<String, Object> layout =
        Map.of(
            "sortedColumn", List.of("customer_id"),
            "segmentPartitionConfig", Map.of("columnPartitionMap", Map.of(column, function)));
    return new Load(
        orders,
        orders.workload().schema(List.of()),
        orders.workload().tableConfig(layout, Map.of()));
  }

  /** With two computed columns, and a filter that drops a quarter of the rows. */
  static Load transformed(Dataset orders) throws IOException {
    Map<String, Object> ingestion =
        Map.of(
            "filterConfig", Map.of("filterFunction", "strcmp(status, 'RETURNED') = 0"),
            "transformConfigs",
                List.of(
                    Map.of("columnName", "net", "transformFunction", "amount - discount"),
                    Map.of(
                        "columnName",
                        "event_day",
                        "transformFunction",
                        "toEpochDays(event_time)")));
    return new Load(
        orders,
        orders.workload().schema(List.of("net:DOUBLE", "event_day:LONG")),
        orders.workload().tableConfig(Map.of(), ingestion));
  }
}
