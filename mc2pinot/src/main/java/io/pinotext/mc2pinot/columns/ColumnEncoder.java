package io.pinotext.mc2pinot.columns;

import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Joins the pieces of a column over one list of distinct values. */
final class ColumnEncoder {
  private static final int UNKNOWN = -1;

  private final Distinct distinct;
  private final Values nullValue;
  private final int[] ids;
  private final int @Nullable [] starts;
  private final BitSet nulls = new BitSet();
  private int rows;
  private int entries;

  /** Pieces that share values look each up once, and only if a row uses it. */
  private @Nullable Values shared;

  private int[] sharedIds = new int[0];

  ColumnEncoder(int totalRows, int totalEntries, boolean multiValue, Values nullValue) {
    this.nullValue = nullValue;
    distinct = new Distinct(nullValue.emptyLike(16), totalEntries);
    ids = new int[totalEntries];
    starts = multiValue ? new int[totalRows + 1] : null;
  }

  void add(Column piece) {
    int nullRows = piece.nulls().cardinality();
    if (nullRows == 0 && starts == null) {
      lookUp(piece, ids, entries);
    } else {
      int[] found = new int[piece.entries()];
      lookUp(piece, found, 0);
      int nullId = nullRows == 0 ? -1 : distinct.idOf(nullValue, 0);
      if (starts == null) {
        spreadSingleValues(piece, found, nullId);
      } else {
        spreadMultiValues(piece, found, nullId, starts);
      }
    }
    rows += piece.rows();
    entries += piece.entries() + nullRows;
    distinct.expectMoreAfter(entries);
  }

  private void lookUp(Column piece, int[] target, int at) {
    Values values = piece.values();
    int[] local = piece.ids();
    if (local == null) {
      distinct.idsOf(values, null, piece.entries(), target, at);
      return;
    }
    if (values != shared) {
      shared = values;
      sharedIds = new int[values.size()];
      Arrays.fill(sharedIds, UNKNOWN);
    }
    learn(values, local);
    int[] known = sharedIds;
    for (int i = 0; i < local.length; i++) {
      target[at + i] = known[local[i]];
    }
  }

  private void learn(Values values, int[] local) {
    int[] fresh = new int[Math.min(local.length, values.size())];
    int count = 0;
    for (int index : local) {
      if (sharedIds[index] == UNKNOWN) {
        sharedIds[index] = 0;
        fresh[count++] = index;
      }
    }
    int[] found = new int[count];
    distinct.idsOf(values, fresh, count, found, 0);
    for (int i = 0; i < count; i++) {
      sharedIds[fresh[i]] = found[i];
    }
  }

  private void spreadSingleValues(Column piece, int[] found, int nullId) {
    Arrays.fill(ids, rows, rows + piece.rows(), nullId);
    nulls.set(rows, rows + piece.rows());
    int row = -1;
    for (int id : found) {
      row = piece.nulls().nextClearBit(row + 1);
      ids[rows + row] = id;
      nulls.clear(rows + row);
    }
  }

  private void spreadMultiValues(Column piece, int[] found, int nullId, int[] allStarts) {
    int[] local = piece.starts();
    int next = entries;
    for (int row = 0; row < piece.rows(); row++) {
      if (local[row] == local[row + 1]) {
        ids[next++] = nullId;
        nulls.set(rows + row);
      }
      for (int entry = local[row]; entry < local[row + 1]; entry++) {
        ids[next++] = found[entry];
      }
      allStarts[rows + row + 1] = next;
    }
  }

  EncodedColumn finish() {
    return new EncodedColumn(rows, distinct.values(), ids, starts, nulls);
  }
}
