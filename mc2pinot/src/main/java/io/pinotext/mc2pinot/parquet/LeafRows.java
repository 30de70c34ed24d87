package io.pinotext.mc2pinot.parquet;

import io.pinotext.mc2pinot.columns.Column;
import io.pinotext.mc2pinot.columns.Values;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Some whole rows of one leaf, as Parquet stores them.
 *
 * @param size the number of levels; the arrays may be longer
 * @param repetitions empty if the leaf is not repeated
 * @param ids each present value's place in {@code values}, or null if those are the values in order
 */
record LeafRows(
    Field leaf,
    int size,
    int[] repetitions,
    int[] definitions,
    int @Nullable [] ids,
    Values values) {

  int present() {
    return ids == null ? values.size() : ids.length;
  }

  /** The rows of a leaf that is not repeated. */
  Column asSingleValues() {
    if (present() == size) {
      return new Column(size, new BitSet(), null, ids, values);
    }
    int highest = leaf.definitionLevel();
    long[] nulls = new long[(size + 63) / 64];
    for (int i = 0; i < nulls.length; i++) {
      nulls[i] = absent(i * Long.SIZE, Math.min(size, (i + 1) * Long.SIZE), highest);
    }
    return new Column(size, BitSet.valueOf(nulls), null, ids, values);
  }

  private long absent(int from, int to, int highest) {
    long word = 0;
    for (int row = from; row < to; row++) {
      word |= (long) ((definitions[row] - highest) >>> 31) << row;
    }
    return word;
  }

  /** The rows of a list, less its null elements. A list with no other is null. */
  Column asMultiValues(int rows) {
    int highest = leaf.definitionLevel();
    int[] starts = new int[rows + 1];
    int row = 0;
    int entries = 0;
    for (int i = 0; i < size; i++) {
      row += repetitions[i] == 0 ? 1 : 0;
      entries += definitions[i] == highest ? 1 : 0;
      starts[row] = entries;
    }
    BitSet nulls = new BitSet();
    for (row = 0; row < rows; row++) {
      if (starts[row] == starts[row + 1]) {
        nulls.set(row);
      }
    }
    return new Column(rows, nulls, starts, ids, values);
  }
}
