package io.pinotext.mc2pinot.build;

import io.pinotext.mc2pinot.columns.Batch;
import io.pinotext.mc2pinot.columns.Column;
import io.pinotext.mc2pinot.columns.ColumnCodec;
import io.pinotext.mc2pinot.columns.ColumnStore;
import io.pinotext.mc2pinot.failure.BackfillException;
import io.pinotext.mc2pinot.input.InputTally;
import io.pinotext.mc2pinot.plan.ShufflePlan;
import io.pinotext.mc2pinot.schedule.Block;
import io.pinotext.mc2pinot.schedule.GatherTask;
import io.pinotext.mc2pinot.schedule.Parallel;
import io.pinotext.mc2pinot.schedule.TaskContext;
import io.pinotext.mc2pinot.table.Table;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;

/** Builds one segment from a range of a partition's shuffled rows. */
record RangeTask(SegmentOrder order, ShufflePlan.Range range)
    implements GatherTask<SegmentOrder.Outcome> {

  @Override
  public SegmentOrder.Outcome run(TaskContext context, Iterator<Block> blocks) throws IOException {
    SegmentOrder.Outcome staged = order.staged(context);
    return staged != null
        ? staged
        : order.build(context, (table, store) -> fill(table, store, blocks));
  }

  private InputTally fill(Table table, ColumnStore store, Iterator<Block> blocks)
      throws IOException {
    while (blocks.hasNext()) {
      Parallel.stopIfInterrupted();
      Block block = blocks.next();
      long first = range.sourceOffsets().get(block.key().source()) + block.key().firstRow();
      for (ByteBuffer bytes = ByteBuffer.wrap(block.bytes()); bytes.hasRemaining(); ) {
        Batch batch = decode(bytes, table.fields().size());
        long from = Math.max(range.from(), first) - first;
        long to = Math.min(range.to(), first + batch.rows()) - first;
        if (from < to) {
          if (first + from != range.from() + store.rows()) {
            throw brokenShuffle();
          }
          boolean whole = to - from == batch.rows();
          store.add(whole ? batch : batch.select(IntStream.range((int) from, (int) to).toArray()));
        }
        first += batch.rows();
      }
    }
    if (store.rows() != range.to() - range.from()) {
      throw brokenShuffle();
    }
    return InputTally.NONE;
  }

  private static Batch decode(ByteBuffer bytes, int columnCount) {
    List<Column> columns = new ArrayList<>(columnCount);
    for (int i = 0; i < columnCount; i++) {
      columns.add(ColumnCodec.decode(bytes));
    }
    return new Batch(columns.get(0).rows(), columns);
  }

  private BackfillException brokenShuffle() {
    return BackfillException.service(
        "The shuffle lost or repeated rows of segment " + order.sequence() + ".",
        "Run it again.",
        null);
  }
}
