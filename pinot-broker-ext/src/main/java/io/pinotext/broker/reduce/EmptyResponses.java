package io.pinotext.broker.reduce;

import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.pinot.common.datatable.DataTable;
import org.apache.pinot.common.utils.DataSchema;
import org.apache.pinot.common.utils.DataSchema.ColumnDataType;
import org.apache.pinot.spi.data.Schema;
import org.jspecify.annotations.Nullable;

/** Pinot gives an answer without rows the types of whichever response it looks at first. */
final class EmptyResponses {
  private EmptyResponses() {}

  /** The responses with all schemas but the best removed, or null if there is no choice to make. */
  static @Nullable List<DataTable> keepBest(
      Collection<DataTable> responses, @Nullable Schema table, Shape shape) {
    Set<DataSchema> schemas = new HashSet<>();
    responses.forEach(response -> schemas.add(response.getDataSchema()));
    schemas.remove(null);
    if (schemas.size() < 2) {
      return null;
    }
    DataSchema best =
        Collections.min(
            schemas,
            Comparator.comparing(
                    (DataSchema schema) -> table != null && Differences.from(table, schema, shape))
                .thenComparing(EmptyResponses::countStrings)
                .thenComparing(DataSchema::toString));
    return responses.stream()
        .map(
            response ->
                best.equals(response.getDataSchema())
                    ? response
                    : response.toMetadataOnlyDataTable())
        .collect(Collectors.toList());
  }

  /** A server that pruned all its segments calls every column a STRING. */
  private static int countStrings(DataSchema schema) {
    return Collections.frequency(Arrays.asList(schema.getColumnDataTypes()), ColumnDataType.STRING);
  }
}
