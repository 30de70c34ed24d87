package io.pinotext.mc2pinot.build;

import com.google.common.primitives.Bytes;
import io.pinotext.mc2pinot.columns.Batch;
import io.pinotext.mc2pinot.columns.Column;
import io.pinotext.mc2pinot.columns.ColumnCodec;
import io.pinotext.mc2pinot.columns.KeySort;
import io.pinotext.mc2pinot.columns.Texts;
import io.pinotext.mc2pinot.columns.Values;
import io.pinotext.mc2pinot.read.Footprint;
import io.pinotext.mc2pinot.schedule.Block;
import io.pinotext.mc2pinot.schedule.BlockKey;
import io.pinotext.mc2pinot.table.Partitioner;
import io.pinotext.mc2pinot.table.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.IntFunction;

/** Splits batches by partition, and gathers each partition's pieces into blocks. */
final class BlockWriter {
  private static final int BLOCK_BYTES = 256 << 10;

  private static final class Pending {
    final List<byte[]> pieces = new ArrayList<>();
    Footprint footprint = Footprint.NONE;
    int rows;
    int bytes;
  }

  private final Table table;
  private final Partitioner partitioner;
  private final ColumnCodec codec = new ColumnCodec();
  private final int source;
  private final long heapBudget;
  private final Consumer<Block> blocks;
  private final Map<Integer, Pending> partitions = new TreeMap<>();
  private long heapUsed;

  BlockWriter(Table table, int source, long heapBudget, Consumer<Block> blocks) {
    this.table = table;
    partitioner = new Partitioner(table);
    this.source = source;
    this.heapBudget = heapBudget;
    this.blocks = blocks;
  }

  void add(Batch batch, IntFunction<String> place) {
    long[] groups = partitioner.groups(batch, place);
    int[] rows = KeySort.identity(batch.rows());
    KeySort.sort(groups, rows, 0, rows.length);
    Footprint whole = measure(batch);
    int from = 0;
    for (int to = 1; to <= rows.length; to++) {
      if (to == rows.length || groups[to] != groups[from]) {
        Batch piece =
            to - from == rows.length ? batch : batch.select(Arrays.copyOfRange(rows, from, to));
        add((int) groups[from], piece, whole);
        from = to;
      }
    }
    if (heapUsed > heapBudget) {
      partitions.forEach(this::emit);
    }
  }

  private void add(int partition, Batch piece, Footprint whole) {
    Pending pending = partitions.computeIfAbsent(partition, key -> new Pending());
    byte[] bytes = codec.encode(piece.columns());
    pending.pieces.add(bytes);
    pending.rows += piece.rows();
    pending.bytes += bytes.length;
    pending.footprint = pending.footprint.plus(whole.part(piece.rows()));
    heapUsed += bytes.length;
    if (pending.bytes >= BLOCK_BYTES) {
      emit(partition, pending);
    }
  }

  private void emit(int partition, Pending pending) {
    if (pending.rows == 0) {
      return;
    }
    List<byte[]> pieces = pending.pieces;
    byte[] block = pieces.size() == 1 ? pieces.get(0) : Bytes.concat(pieces.toArray(byte[][]::new));
    heapUsed -= block.length;
    long firstRow = pending.footprint.rows() - pending.rows;
    blocks.accept(new Block(new BlockKey(partition, source, firstRow, pending.rows), block));
    pending.pieces.clear();
    pending.rows = 0;
    pending.bytes = 0;
  }

  private Footprint measure(Batch batch) {
    long stored = batch.rows();
    long working = 0;
    for (int i = 0; i < batch.columns().size(); i++) {
      Column column = batch.columns().get(i);
      Values values = column.values();
      long entries = column.entries();
      long width =
          values instanceof Texts texts
              ? texts.totalLength() / Math.max(1, texts.size())
              : Long.BYTES;
      long distinctBytes = Math.min(entries, values.size()) * width;
      boolean dictionary = table.hasDictionary(table.fields().get(i).getName());
      stored += dictionary ? entries + distinctBytes / 2 : entries * width;
      working = Math.max(working, Footprint.workingBytes(entries, distinctBytes, dictionary));
    }
    return new Footprint(batch.rows(), stored, working);
  }

  /** Emits what is left, and returns what each partition got in all. */
  Map<Integer, Footprint> finish() {
    partitions.forEach(this::emit);
    Map<Integer, Footprint> footprints = new HashMap<>();
    partitions.forEach((partition, pending) -> footprints.put(partition, pending.footprint));
    return footprints;
  }
}
