package io.pinotext.segment.override;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.pinot.segment.spi.index.mutable.MutableIndex;
import org.apache.pinot.segment.spi.index.mutable.MutableInvertedIndex;
import org.apache.pinot.segment.spi.index.mutable.ThreadSafeMutableRoaringBitmap;
import org.apache.pinot.spi.config.table.IndexConfig;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.buffer.MutableRoaringBitmap;

/**
 * The inverted index that an override adds, made for the many rare values of a raw column.
 *
 * <p>Pinot's keeps a bitmap for each value, in which a row far from the value's last one costs some
 * 60 bytes of heap. This keeps a value's rows in an array until they are many enough for a bitmap
 * to be smaller. One thread adds, while any number read.
 */
public final class AddedInvertedIndex implements MutableInvertedIndex {
  /** The config of such an index, told from an equal one by its identity. */
  static final IndexConfig CONFIG = new IndexConfig(false);

  private static final int LONGEST_ARRAY = 512;

  /** By dictionary id: an array of the count and then the rows, or else a bitmap. */
  private final List<Object> rowsByValue = new ArrayList<>();

  /** This kind of index for a config that an override added, and Pinot's for any other. */
  public static @Nullable MutableIndex choose(IndexConfig config, @Nullable MutableIndex pinots) {
    return config == CONFIG ? new AddedInvertedIndex() : pinots;
  }

  @Override
  public synchronized void add(int dictId, int docId) {
    while (rowsByValue.size() <= dictId) {
      rowsByValue.add(new int[2]);
    }
    Object rows = rowsByValue.get(dictId);
    if (rows instanceof ThreadSafeMutableRoaringBitmap) {
      ((ThreadSafeMutableRoaringBitmap) rows).add(docId);
      return;
    }
    int[] array = (int[]) rows;
    if (array[0] == array.length - 1) {
      array = Arrays.copyOf(array, 2 * array.length);
      rowsByValue.set(dictId, array);
    }
    array[++array[0]] = docId;
    if (array[0] == LONGEST_ARRAY - 1) {
      rowsByValue.set(dictId, new ThreadSafeMutableRoaringBitmap(toBitmap(array)));
    }
  }

  /** A copy, which the caller may change. */
  @Override
  public MutableRoaringBitmap getDocIds(int dictId) {
    Object rows;
    synchronized (this) {
      // A value reaches the dictionary, where a query can find it, before its row reaches this.
      rows = dictId < rowsByValue.size() ? rowsByValue.get(dictId) : new int[1];
      if (rows instanceof int[]) {
        rows = ((int[]) rows).clone();
      }
    }
    return rows instanceof int[]
        ? toBitmap((int[]) rows)
        : ((ThreadSafeMutableRoaringBitmap) rows).getMutableRoaringBitmap();
  }

  private static MutableRoaringBitmap toBitmap(int[] array) {
    MutableRoaringBitmap bitmap = new MutableRoaringBitmap();
    bitmap.addN(array, 1, array[0]);
    return bitmap;
  }

  @Override
  public void close() {}
}
