package io.pinotext.mc2pinot.read;

import io.pinotext.mc2pinot.columns.Column;
import org.jspecify.annotations.Nullable;

/** Some rows of an input column, in the input's own type. */
public sealed interface SourceColumn {
  SourceColumn select(int[] rows);

  /**
   * Each row as an object: null, a Boolean, a Number, a String, a byte[], a UUID, an Instant, a
   * LocalDate, a LocalTime, or an Object[] or Map of these.
   */
  @Nullable Object[] objects();

  /** Values of one type, still in primitive arrays. */
  record Typed(Column column, SourceType type) implements SourceColumn {
    @Override
    public Typed select(int[] rows) {
      return new Typed(column.select(rows), type);
    }

    @Override
    public @Nullable Object[] objects() {
      Object[] result = new Object[column.rows()];
      int[] starts = column.isMultiValue() ? column.starts() : null;
      int entry = 0;
      for (int row = 0; row < result.length; row++) {
        if (column.nulls().get(row)) {
          continue;
        }
        if (starts == null) {
          result[row] = box(entry++);
        } else {
          Object[] list = new Object[starts[row + 1] - entry];
          for (int i = 0; i < list.length; i++) {
            list[i] = box(entry++);
          }
          result[row] = list;
        }
      }
      return result;
    }

    private Object box(int entry) {
      return type.boxer().box(column.values(), column.valueOf(entry));
    }
  }

  /** Nested values, or values of mixed types. */
  record Boxed(@Nullable Object[] objects) implements SourceColumn {
    @Override
    public Boxed select(int[] rows) {
      Object[] selected = new Object[rows.length];
      for (int i = 0; i < rows.length; i++) {
        selected[i] = objects[rows[i]];
      }
      return new Boxed(selected);
    }
  }
}
