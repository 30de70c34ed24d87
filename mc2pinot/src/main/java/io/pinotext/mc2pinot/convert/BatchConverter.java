package io.pinotext.mc2pinot.convert;

import io.pinotext.mc2pinot.columns.Batch;
import io.pinotext.mc2pinot.columns.Column;
import io.pinotext.mc2pinot.columns.Numbers;
import io.pinotext.mc2pinot.read.SourceBatch;
import io.pinotext.mc2pinot.table.Table;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.pinot.common.function.scalar.DateTimeFunctions;

/** Turns input rows into the columns of a segment. */
public final class BatchConverter {
  private final Table table;
  private final Map<String, ColumnConverter> converters = new LinkedHashMap<>();

  public BatchConverter(Table table, ZoneId zone) {
    this.table = table;
    for (String name : table.ingestion().schemaColumns()) {
      converters.put(name, new ColumnConverter(table.schema().getFieldSpecFor(name), table, zone));
    }
  }

  /** Whether the batch has no time column at all, though every row must have a time. */
  public boolean lacksTime(SourceBatch source) {
    String name = table.config().getValidationConfig().getTimeColumnName();
    ColumnConverter time = converters.get(name);
    return time != null && !time.allowsNull() && !source.columns().containsKey(name);
  }

  public Batch convert(SourceBatch source) {
    Column[] columns = new Column[table.fields().size()];
    converters.forEach(
        (name, converter) -> columns[table.position(name)] = converter.convert(source));
    for (int i = 0; i < columns.length; i++) {
      if (columns[i] == null) {
        // What is left are the columns of timestamp indexes, named $column$GRANULARITY.
        String name = table.fields().get(i).getName();
        int split = name.lastIndexOf('$');
        Column times = columns[table.position(name.substring(1, split))];
        columns[i] = truncate(times, name.substring(split + 1));
      }
    }
    return new Batch(source.rows(), List.of(columns));
  }

  /** Pinot truncates the input's value, which fails for text. This truncates the stored one. */
  private static Column truncate(Column column, String granularity) {
    Column times = column.compact();
    Numbers millis = (Numbers) times.values();
    Numbers truncated = new Numbers(millis.size());
    for (int i = 0; i < millis.size(); i++) {
      truncated.add(DateTimeFunctions.dateTrunc(granularity, millis.get(i)));
    }
    return times.withValues(truncated);
  }
}
