package io.pinotext.mc2pinot.columns;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one segment, taken in batch by batch and given back column by column. What exceeds a
 * heap budget waits in a file, so only the column being indexed must fit the heap.
 */
public final class ColumnStore implements Closeable {
  /** A piece of a column: on the heap, or else at a place in the file. */
  private record Piece(@Nullable Column column, long offset, int length) {}

  private final List<Deque<Piece>> pieces = new ArrayList<>();
  private final @Nullable Values[] lastValues;
  private final long[] entries;
  private final Path file;
  private final ColumnCodec codec = new ColumnCodec();
  private @Nullable FileChannel spill;
  private long heapLeft;
  private long rows;

  public ColumnStore(int columns, long heapBudget, Path file) {
    for (int i = 0; i < columns; i++) {
      pieces.add(new ArrayDeque<>());
    }
    lastValues = new Values[columns];
    entries = new long[columns];
    heapLeft = heapBudget;
    this.file = file;
  }

  public int rows() {
    return Growth.exactly(rows);
  }

  public void add(Batch batch) throws IOException {
    rows += batch.rows();
    for (int i = 0; i < entries.length; i++) {
      Column column = batch.columns().get(i);
      entries[i] += column.entries() + column.nulls().cardinality();
      if (heapLeft > 0) {
        boolean shared = column.values() == lastValues[i];
        heapLeft -= column.heapBytes() + (shared ? 0 : column.values().heapBytes());
        lastValues[i] = column.values();
        pieces.get(i).add(new Piece(column, 0, 0));
      } else {
        pieces.get(i).add(spill(column));
      }
    }
  }

  private Piece spill(Column column) throws IOException {
    if (spill == null) {
      spill = Disk.create(file);
    }
    byte[] bytes = codec.encode(List.of(column));
    Piece piece = new Piece(null, spill.size(), bytes.length);
    Disk.write(spill, piece.offset(), bytes);
    return piece;
  }

  /** Hands over a column, once. A null row gets the one value in {@code nullValue}. */
  public EncodedColumn take(int index, boolean multiValue, Values nullValue) throws IOException {
    lastValues[index] = null;
    ColumnEncoder encoder =
        new ColumnEncoder(rows(), Growth.exactly(entries[index]), multiValue, nullValue);
    Deque<Piece> queue = pieces.get(index);
    while (!queue.isEmpty()) {
      Piece piece = queue.remove();
      Column column = piece.column();
      if (column == null) {
        byte[] bytes = new byte[piece.length()];
        Disk.read(requireNonNull(spill), piece.offset(), bytes, 0, bytes.length);
        column = ColumnCodec.decode(ByteBuffer.wrap(bytes));
      }
      encoder.add(column);
    }
    return encoder.finish();
  }

  @Override
  public void close() throws IOException {
    pieces.clear();
    if (spill != null) {
      spill.close();
    }
  }
}
