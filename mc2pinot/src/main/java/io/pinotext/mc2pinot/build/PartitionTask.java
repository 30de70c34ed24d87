package io.pinotext.mc2pinot.build;

import io.pinotext.mc2pinot.input.InputTally;
import io.pinotext.mc2pinot.plan.Cutter;
import io.pinotext.mc2pinot.read.Footprint;
import io.pinotext.mc2pinot.schedule.Block;
import io.pinotext.mc2pinot.schedule.ScatterTask;
import io.pinotext.mc2pinot.schedule.TaskContext;
import io.pinotext.mc2pinot.table.Table;
import java.io.IOException;
import java.io.Serializable;
import java.util.Map;
import java.util.function.Consumer;

/** Reads slices of the input, and emits their rows as blocks of one partition each. */
record PartitionTask(Job job, int source, Cutter.Group group)
    implements ScatterTask<PartitionTask.Emitted> {
  /** Many, so that each of hundreds of partitions still gets a worthwhile piece of a batch. */
  private static final int BATCH_ROWS = 60_000;

  record Emitted(InputTally input, Map<Integer, Footprint> partitions) implements Serializable {}

  @Override
  public Emitted run(TaskContext context, Consumer<Block> blocks) throws IOException {
    try (InputScan scan = new InputScan(job, group, context)) {
      return context.compute(
          () -> {
            Table table = job.table();
            BlockWriter writer = new BlockWriter(table, source, job.sizing().blockHeap(), blocks);
            InputTally input = scan.read(table, BATCH_ROWS, writer::add);
            return new Emitted(input, writer.finish());
          });
    }
  }
}
