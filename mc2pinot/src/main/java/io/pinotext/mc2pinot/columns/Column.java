package io.pinotext.mc2pinot.columns;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Some rows of one column. A null row has no entry, a single-value row one, and a multi-value row
 * one or more. Each entry points into a list of values, which columns may share: that is how a
 * Parquet dictionary travels to the segment without being expanded.
 */
public final class Column {
  private final int rows;
  private final BitSet nulls;
  private final boolean multiValue;
  private final int @Nullable [] ids;
  private final Values values;
  private int @Nullable [] starts;

  /**
   * @param starts each row's first entry and then the number of entries, or null if single-value
   * @param ids each entry's place in {@code values}, or null if the values are the entries
   */
  public Column(
      int rows, BitSet nulls, int @Nullable [] starts, int @Nullable [] ids, Values values) {
    this.rows = rows;
    this.nulls = nulls;
    this.multiValue = starts != null;
    this.starts = starts;
    this.ids = ids;
    this.values = values;
  }

  public int rows() {
    return rows;
  }

  public BitSet nulls() {
    return nulls;
  }

  public boolean isMultiValue() {
    return multiValue;
  }

  public int @Nullable [] ids() {
    return ids;
  }

  public Values values() {
    return values;
  }

  public int entries() {
    return ids == null ? values.size() : ids.length;
  }

  public int valueOf(int entry) {
    return ids == null ? entry : ids[entry];
  }

  /** Each row's first entry, and then the number of entries. */
  public int[] starts() {
    if (starts == null) {
      int[] counted = new int[rows + 1];
      for (int row = 0; row < rows; row++) {
        counted[row + 1] = counted[row] + (nulls.get(row) ? 0 : 1);
      }
      starts = counted;
    }
    return starts;
  }

  /** The heap that this takes, apart from its values. */
  public long heapBytes() {
    return 192L + rows / 8 + (starts == null ? 0 : 4L * rows) + (ids == null ? 0 : 4L * ids.length);
  }

  /** The same rows over other values, which stand in the same places. */
  public Column withValues(Values others) {
    return new Column(rows, nulls, multiValue ? starts : null, ids, others);
  }

  /** The given rows, in the given order. */
  public Column select(int[] selected) {
    if (!multiValue && nulls.isEmpty()) {
      int[] newIds = selected;
      if (ids != null) {
        newIds = new int[selected.length];
        for (int i = 0; i < selected.length; i++) {
          newIds[i] = ids[selected[i]];
        }
      }
      return new Column(selected.length, nulls, null, newIds, values);
    }
    int[] oldStarts = starts();
    int[] newStarts = new int[selected.length + 1];
    BitSet newNulls = new BitSet(selected.length);
    for (int i = 0; i < selected.length; i++) {
      int count = oldStarts[selected[i] + 1] - oldStarts[selected[i]];
      newStarts[i + 1] = newStarts[i] + count;
      if (count == 0) {
        newNulls.set(i);
      }
    }
    int[] newIds = new int[newStarts[selected.length]];
    int next = 0;
    for (int row : selected) {
      for (int entry = oldStarts[row]; entry < oldStarts[row + 1]; entry++) {
        newIds[next++] = valueOf(entry);
      }
    }
    return new Column(selected.length, newNulls, multiValue ? newStarts : null, newIds, values);
  }

  /** The same rows, holding no more values than entries. */
  public Column compact() {
    if (ids == null || values.size() <= ids.length / 2) {
      return this;
    }
    Values used = values.emptyLike(ids.length);
    for (int id : ids) {
      used.add(values, id);
    }
    return new Column(rows, nulls, multiValue ? starts : null, null, used);
  }
}
