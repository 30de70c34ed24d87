package io.pinotext.segment.resolution;

import org.apache.pinot.segment.spi.index.reader.InvertedIndexReader;
import org.apache.pinot.spi.utils.Pairs.IntPair;
import org.roaringbitmap.buffer.ImmutableRoaringBitmap;
import org.roaringbitmap.buffer.MutableRoaringBitmap;

/**
 * An inverted index under renumbered ids. It also keeps a sorted index in use, as bitmaps, for a
 * column that is no longer sorted in its new type.
 */
final class ConvertedInvertedIndex implements InvertedIndexReader<ImmutableRoaringBitmap> {
  private final InvertedIndexReader<?> stored;
  private final DictionaryIds ids;

  ConvertedInvertedIndex(InvertedIndexReader<?> stored, DictionaryIds ids) {
    this.stored = stored;
    this.ids = ids;
  }

  /** The rows of a stored id, from an inverted or a sorted index. */
  static ImmutableRoaringBitmap rowsOf(InvertedIndexReader<?> index, int id) {
    Object rows = index.getDocIds(id);
    if (rows instanceof IntPair) {
      MutableRoaringBitmap run = new MutableRoaringBitmap();
      run.add((long) ((IntPair) rows).getLeft(), ((IntPair) rows).getRight() + 1L);
      return run;
    }
    return (ImmutableRoaringBitmap) rows;
  }

  @Override
  public ImmutableRoaringBitmap getDocIds(int id) {
    int storedId = ids.toStored(id);
    ImmutableRoaringBitmap missingRows = ids.missingRows();
    if (storedId == ids.storedIdOfMissing() && id == ids.idOfMissing()) {
      return missing();
    }
    ImmutableRoaringBitmap rows = rowsOf(stored, storedId);
    if (storedId == ids.storedIdOfMissing() && missingRows != null) {
      return ImmutableRoaringBitmap.andNot(rows, missingRows);
    }
    return id == ids.idOfMissing() ? ImmutableRoaringBitmap.or(rows, missing()) : rows;
  }

  private ImmutableRoaringBitmap missing() {
    ImmutableRoaringBitmap rows = rowsOf(stored, ids.storedIdOfMissing());
    ImmutableRoaringBitmap missingRows = ids.missingRows();
    return missingRows == null ? rows : ImmutableRoaringBitmap.and(rows, missingRows);
  }

  @Override
  public void close() {}
}
