package io.pinotext.mc2pinot.columns;

import static java.util.Objects.requireNonNull;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * A whole column of a segment. Null rows hold the column's null value, as in Pinot.
 *
 * @param distinct each value that occurs, once
 * @param ids each entry's place in {@code distinct}
 * @param starts each row's first entry and then the number of entries, or null if single-value
 */
public record EncodedColumn(
    int rows, Values distinct, int[] ids, int @Nullable [] starts, BitSet nulls) {

  /** The same rows in another order: row i of the result is row {@code order[i]} of this. */
  public EncodedColumn reorder(int[] order) {
    Column moved = new Column(rows, new BitSet(), starts, ids, distinct).select(order);
    BitSet movedNulls = new BitSet();
    if (!nulls.isEmpty()) {
      for (int row = 0; row < rows; row++) {
        if (nulls.get(order[row])) {
          movedNulls.set(row);
        }
      }
    }
    return new EncodedColumn(
        rows,
        distinct,
        requireNonNull(moved.ids()),
        starts == null ? null : moved.starts(),
        movedNulls);
  }
}
