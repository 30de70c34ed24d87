package io.pinotext.mc2pinot.columns;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Builds a {@link Column} row by row: add a row's values to {@link #values}, then end the row. */
public final class ColumnBuilder {
  private final Values values;
  private final @Nullable IntArrayList starts;
  private final BitSet nulls = new BitSet();
  private int rows;
  private int rowStart;

  public ColumnBuilder(Values values, boolean multiValue) {
    this.values = values;
    starts = multiValue ? IntArrayList.of(0) : null;
  }

  public Values values() {
    return values;
  }

  /** Ends a row, which is null if it got no value. */
  public void endRow() {
    int size = values.size();
    if (size == rowStart) {
      nulls.set(rows);
    }
    if (starts != null) {
      starts.add(size);
    }
    rowStart = size;
    rows++;
  }

  /** Forgets the values added since the last row ended. */
  public void abandonRow() {
    values.truncate(rowStart);
  }

  /** Adds null rows until there are this many. */
  public void padTo(int rowCount) {
    if (rows < rowCount) {
      nulls.set(rows, rowCount);
      for (int row = rows; starts != null && row < rowCount; row++) {
        starts.add(rowStart);
      }
      rows = rowCount;
    }
  }

  public Column build() {
    return new Column(rows, nulls, starts == null ? null : starts.toIntArray(), null, values);
  }
}
