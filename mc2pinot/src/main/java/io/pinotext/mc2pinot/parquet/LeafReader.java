package io.pinotext.mc2pinot.parquet;

import static java.util.Objects.requireNonNull;

import io.pinotext.mc2pinot.columns.Values;
import io.pinotext.mc2pinot.read.FileBytes;
import java.io.IOException;
import java.util.Arrays;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.PageHeader;
import org.jspecify.annotations.Nullable;

/** Reads one leaf by rows, however those lie across its pages. */
final class LeafReader {
  private static final int[] NONE = {};
  private static final int SKIP_STEP = 8192;

  private final Field leaf;
  private final boolean repeated;
  private final PageBuffers buffers = new PageBuffers();
  private PageSource pages;

  private @Nullable Page page;
  private int pagePosition;
  private @Nullable RunDecoder idDecoder;
  private @Nullable ValueDecoder valueDecoder;

  // The rows being read. Values stay dictionary ids for as long as every page gives ids.
  private int size;
  private int[] repetitions = NONE;
  private int[] definitions = NONE;
  private int[] ids = NONE;
  private @Nullable Values values;

  LeafReader(FileBytes bytes, Field leaf, ColumnMetaData chunk) {
    this.leaf = leaf;
    pages = new PageSource(bytes, leaf, chunk, buffers);
    repeated = leaf.repetitionLevel() > 0;
  }

  /** Goes on to this leaf's chunk in a later row group. */
  void moveTo(FileBytes bytes, ColumnMetaData chunk) {
    pages = new PageSource(bytes, leaf, chunk, buffers);
    page = null;
  }

  boolean isExhausted() {
    return leftInPage() == 0 && !pages.hasNext();
  }

  /** Passes over the chunk's first rows, decoding as few pages as it can. */
  void skip(long rows) throws IOException {
    long left = rows;
    while (left > 0 && page == null) {
      PageHeader header = pages.nextHeader();
      if (!repeated && Page.size(header) <= left) {
        pages.skip(header);
        left -= Page.size(header);
        continue;
      }
      Page opened = pages.open(header);
      long starts = repeated ? Arrays.stream(opened.repetitions()).filter(r -> r == 0).count() : 0;
      if (repeated && starts < left) {
        left -= starts;
      } else {
        start(opened);
      }
    }
    for (; left > 0; left -= SKIP_STEP) {
      collect((int) Math.min(left, SKIP_STEP));
    }
  }

  /** The next rows. The levels in the result hold only until the next call. */
  LeafRows read(int rows) throws IOException {
    collect(rows);
    if (repeated && repetitions[0] != 0) {
      throw new IOException("column " + leaf.name() + " starts in the middle of a row");
    }
    if (values == null && ids.length > 0) {
      return new LeafRows(leaf, size, repetitions, definitions, ids, pages.dictionary());
    }
    return new LeafRows(leaf, size, repetitions, definitions, null, plainValues(0, 0));
  }

  private void collect(int rows) throws IOException {
    size = 0;
    ids = NONE;
    values = null;
    int left = rows;
    // A repeated leaf's last row ends only where the next one starts, perhaps pages later.
    while (left > 0 || (repeated && !isExhausted())) {
      if (leftInPage() == 0) {
        start(pages.open(pages.nextHeader()));
      }
      Page current = requireNonNull(page);
      if (!repeated) {
        int count = Math.min(left, leftInPage());
        left -= count;
        take(current, count);
        continue;
      }
      int[] levels = current.repetitions();
      int end = pagePosition;
      for (; end < levels.length && (left > 0 || levels[end] != 0); end++) {
        left -= levels[end] == 0 ? 1 : 0;
      }
      take(current, end - pagePosition);
      if (end < levels.length) {
        return;
      }
    }
  }

  private int leftInPage() {
    return page == null ? 0 : page.size() - pagePosition;
  }

  private void start(Page next) {
    page = next;
    pagePosition = 0;
    idDecoder = null;
    valueDecoder = null;
  }

  private void take(Page current, int count) throws IOException {
    if (definitions.length < size + count) {
      definitions = Arrays.copyOf(definitions, Math.max(size + count, 2 * size));
      repetitions = repeated ? Arrays.copyOf(repetitions, definitions.length) : NONE;
    }
    if (repeated) {
      System.arraycopy(current.repetitions(), pagePosition, repetitions, size, count);
    }
    int present = count;
    if (current.definitions() != null) {
      current.definitions().read(definitions, size, count);
      present = countPresent(size, size + count);
    }
    size += count;
    pagePosition += count;
    if (present > 0 && current.usesDictionary()) {
      takeIds(current, present);
    } else if (present > 0) {
      PageBytes bytes = current.values();
      if (valueDecoder == null) {
        valueDecoder = ValueDecoders.of(current.encoding(), leaf.element(), bytes, current.size());
      }
      long share = (long) bytes.remaining() * count / (leftInPage() + count);
      valueDecoder.read(plainValues(present, (int) share), present);
    }
  }

  private int countPresent(int from, int to) throws IOException {
    int highest = leaf.definitionLevel();
    int absent = 0;
    int excess = 0;
    for (int i = from; i < to; i++) {
      absent += (definitions[i] - highest) >>> 31;
      excess |= highest - definitions[i];
    }
    if (excess < 0) {
      throw new IOException("column " + leaf.name() + " has a level that its schema rules out");
    }
    return to - from - absent;
  }

  private void takeIds(Page current, int count) throws IOException {
    if (idDecoder == null) {
      idDecoder = new RunDecoder(current.values(), current.values().readByte());
    }
    int from = ids.length;
    ids = Arrays.copyOf(ids, from + count);
    idDecoder.read(ids, from, count);
    int last = pages.dictionary().size() - 1;
    int outside = 0;
    for (int i = from; i < ids.length; i++) {
      outside |= ids[i] | (last - ids[i]);
    }
    if (outside < 0) {
      throw new IOException("column " + leaf.name() + " points outside its dictionary");
    }
    if (values != null) {
      plainValues(0, 0);
    }
  }

  /** The values so far, with any dictionary ids among them looked up. */
  private Values plainValues(int moreValues, int moreBytes) throws IOException {
    if (values == null) {
      values = ValueDecoders.newValues(leaf.element(), ids.length + moreValues, moreBytes);
    }
    for (int id : ids) {
      values.add(pages.dictionary(), id);
    }
    ids = NONE;
    return values;
  }
}
