package io.pinotext.segment.resolution;

import org.jspecify.annotations.Nullable;
import org.roaringbitmap.buffer.ImmutableRoaringBitmap;

/**
 * Maps stored dictionary ids to converted ones. Only missing rows ever change their entry: they
 * leave that of the stored default, and go to that of the new default. The first is removed unless
 * real values share it, the second is inserted unless real values have it, and the rest make room.
 */
final class DictionaryIds implements Renumbering {
  static final DictionaryIds SAME = new DictionaryIds(0, 0, true, null);

  private final int from;
  private final int to;
  private final boolean removed;
  private final boolean inserted;
  private final @Nullable ImmutableRoaringBitmap missingRows;

  private DictionaryIds(
      int from, int to, boolean inserted, @Nullable ImmutableRoaringBitmap missingRows) {
    this.from = from;
    this.to = to;
    this.removed = missingRows == null;
    this.inserted = inserted;
    this.missingRows = missingRows;
  }

  /**
   * Missing rows get a new entry, in front of the stored entry {@code before}.
   *
   * @param missingRows null if they are all the rows of the stored entry {@code from}
   */
  static DictionaryIds inserting(
      int from, int before, @Nullable ImmutableRoaringBitmap missingRows) {
    int to = missingRows == null && before > from ? before - 1 : before;
    return new DictionaryIds(from, to, true, missingRows);
  }

  /** Missing rows join the stored entry {@code into}. */
  static DictionaryIds merging(int from, int into, @Nullable ImmutableRoaringBitmap missingRows) {
    int to = missingRows == null && into > from ? into - 1 : into;
    return new DictionaryIds(from, to, false, missingRows);
  }

  boolean areSame() {
    return removed && inserted && from == to;
  }

  int storedIdOfMissing() {
    return from;
  }

  int idOfMissing() {
    return to;
  }

  /** The missing rows, or null if they are all the rows of their stored entry. */
  @Nullable ImmutableRoaringBitmap missingRows() {
    return missingRows;
  }

  /** Whether the entry was inserted, and the stored one that it came from now means real values. */
  boolean isSplitOff(int id) {
    return !removed && inserted && id == to;
  }

  int length(int storedLength) {
    return storedLength - (removed ? 1 : 0) + (inserted ? 1 : 0);
  }

  @Override
  public int toConverted(int storedId, int row) {
    boolean missing = storedId == from && (missingRows == null || missingRows.contains(row));
    return missing ? to : ofPresent(storedId);
  }

  /** Without branches, since missing rows come at random. */
  @Override
  public void toConverted(int[] ids, int[] rows, int length) {
    if (!removed) {
      Renumbering.super.toConverted(ids, rows, length);
      return;
    }
    int lastUnmoved = inserted ? to - 1 : Integer.MAX_VALUE;
    for (int i = 0; i < length; i++) {
      int id = ids[i] - ((from - ids[i]) >>> 31);
      id += (lastUnmoved - id) >>> 31;
      int ifMissing = ((ids[i] ^ from) - 1) >> 31;
      ids[i] = id ^ ((id ^ to) & ifMissing);
    }
  }

  /** The converted id of a value that is present. It never decreases. */
  int ofPresent(int storedId) {
    int id = removed && storedId > from ? storedId - 1 : storedId;
    return inserted && id >= to ? id + 1 : id;
  }

  /** For an entry that missing rows have joined, its own stored id. */
  int toStored(int convertedId) {
    if (inserted && convertedId == to) {
      return from;
    }
    int id = inserted && convertedId > to ? convertedId - 1 : convertedId;
    return removed && id >= from ? id + 1 : id;
  }
}
