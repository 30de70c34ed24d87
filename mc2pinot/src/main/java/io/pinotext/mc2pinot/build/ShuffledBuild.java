package io.pinotext.mc2pinot.build;

import io.pinotext.mc2pinot.input.InputTally;
import io.pinotext.mc2pinot.plan.Cutter;
import io.pinotext.mc2pinot.plan.ShufflePlan;
import io.pinotext.mc2pinot.read.FileOutline;
import io.pinotext.mc2pinot.read.Footprint;
import io.pinotext.mc2pinot.schedule.Scheduler;
import io.pinotext.mc2pinot.schedule.Shuffle;
import io.pinotext.mc2pinot.table.Partitioner;
import io.pinotext.mc2pinot.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Builds segments whose rows are known only once they have been read. The rows wait on disk in
 * between: all of them in a partitioned table, and otherwise one wave of the input at a time.
 */
final class ShuffledBuild {
  private final Job job;
  private final Table table;
  private final Scheduler scheduler;
  private final List<FileOutline> files;
  private final String source;
  private final List<SegmentOrder.Outcome> outcomes = new ArrayList<>();
  private InputTally input = InputTally.NONE;
  private long earlierRows;

  ShuffledBuild(Job job, Table table, Scheduler scheduler, List<FileOutline> files) {
    this.job = job;
    this.table = table;
    this.scheduler = scheduler;
    this.files = files;
    source = job.fingerprint(files.stream().flatMap(file -> file.parts().stream()).toList());
  }

  InputTally input() {
    return input;
  }

  List<SegmentOrder.Outcome> outcomes() {
    return outcomes;
  }

  /**
   * @param segments as the user asked, or 0
   * @param onceRead given the whole input's tally, before the last segments are built
   */
  void run(Footprint footprint, int segments, Consumer<InputTally> onceRead) {
    List<Cutter.Group> groups = Cutter.cut(files, job.sizing().scatterTasks(footprint));
    long waves = table.partitionColumns().isEmpty() ? job.sizing().waves(groups.size()) : 1;
    // Waves end where segments do, which keeps a given number of segments even.
    long parts = segments > 0 ? segments : waves;
    waves = Math.min(waves, parts);
    for (long wave = 0; wave < waves; wave++) {
      long from = parts * wave / waves;
      long to = parts * (wave + 1) / waves;
      runWave(
          groups.subList((int) (groups.size() * from / parts), (int) (groups.size() * to / parts)),
          segments > 0 ? (int) (to - from) : 0,
          to == parts ? onceRead : any -> {});
    }
  }

  private void runWave(List<Cutter.Group> groups, int segments, Consumer<InputTally> onceRead) {
    List<PartitionTask> scatters = new ArrayList<>();
    groups.forEach(group -> scatters.add(new PartitionTask(job, scatters.size(), group)));
    try (Shuffle<PartitionTask.Emitted> shuffle = scheduler.scatter(scatters)) {
      List<Map<Integer, Footprint>> emitted = new ArrayList<>();
      for (PartitionTask.Emitted result : shuffle.results()) {
        input = input.plus(result.input());
        emitted.add(result.partitions());
      }
      onceRead.accept(input);
      ShufflePlan plan = new ShufflePlan(emitted, segments, job.sizing());
      double share = groups.stream().mapToDouble(Cutter.Group::share).sum();
      outcomes.addAll(shuffle.gather(rangeTasks(plan.ranges(), share), plan));
    }
  }

  private List<RangeTask> rangeTasks(List<ShufflePlan.Range> ranges, double share) {
    Partitioner partitioner = new Partitioner(table);
    long rows = ranges.stream().mapToLong(range -> range.to() - range.from()).sum();
    List<RangeTask> tasks = new ArrayList<>();
    for (ShufflePlan.Range range : ranges) {
      String span = (earlierRows + range.from()) + "-" + (earlierRows + range.to());
      SegmentOrder order =
          new SegmentOrder(
              job,
              outcomes.size() + tasks.size(),
              partitioner.partition(range.partition()),
              source + "-" + range.partition() + "-" + span,
              share * (range.to() - range.from()) / rows);
      tasks.add(new RangeTask(order, range));
    }
    earlierRows += rows;
    return tasks;
  }
}
