package io.pinotext.mc2pinot.columns;

import java.util.ArrayList;
import java.util.List;

/** Rows in the table's types: a {@link Column} for each column of the table, in its order. */
public record Batch(int rows, List<Column> columns) {
  public Batch select(int[] selected) {
    List<Column> result = new ArrayList<>(columns.size());
    for (Column column : columns) {
      result.add(column.select(selected));
    }
    return new Batch(selected.length, result);
  }
}
