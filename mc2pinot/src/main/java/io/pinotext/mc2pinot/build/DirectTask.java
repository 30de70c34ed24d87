package io.pinotext.mc2pinot.build;

import io.pinotext.mc2pinot.plan.Cutter;
import io.pinotext.mc2pinot.schedule.Task;
import io.pinotext.mc2pinot.schedule.TaskContext;
import java.io.IOException;

/** Builds one segment straight from slices of the input. */
record DirectTask(SegmentOrder order, Cutter.Group group) implements Task<SegmentOrder.Outcome> {
  /** Few enough for a column's batch to stay in the processor's cache. */
  private static final int BATCH_ROWS = 16_000;

  @Override
  public SegmentOrder.Outcome run(TaskContext context) throws IOException {
    SegmentOrder.Outcome staged = order.staged(context);
    if (staged != null) {
      context.progress().advanced(staged.input().read(), Job.READING_SHARE * group.share());
      return staged;
    }
    try (InputScan scan = new InputScan(order.job(), group, context)) {
      return order.build(
          context,
          (table, store) -> scan.read(table, BATCH_ROWS, (batch, place) -> store.add(batch)));
    }
  }
}
