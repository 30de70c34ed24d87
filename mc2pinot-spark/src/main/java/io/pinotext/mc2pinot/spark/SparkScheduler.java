package io.pinotext.mc2pinot.spark;

import io.pinotext.mc2pinot.schedule.Block;
import io.pinotext.mc2pinot.schedule.Capacity;
import io.pinotext.mc2pinot.schedule.GatherTask;
import io.pinotext.mc2pinot.schedule.Progress;
import io.pinotext.mc2pinot.schedule.Routing;
import io.pinotext.mc2pinot.schedule.ScatterTask;
import io.pinotext.mc2pinot.schedule.Scheduler;
import io.pinotext.mc2pinot.schedule.Shuffle;
import io.pinotext.mc2pinot.schedule.Task;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.collections4.IteratorUtils;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.storage.StorageLevel;
import org.apache.spark.util.CollectionAccumulator;
import scala.Tuple2;

/**
 * Makes each task a task of Spark's. Only tasks and their small results pass through the driver.
 *
 * <p>Spark keeps the output of exactly one attempt of each task, and a task emits the same blocks
 * and stages under the same name every time. So retries, speculation and lost executors neither
 * double nor drop a row.
 */
final class SparkScheduler implements Scheduler {
  private final JavaSparkContext spark;
  private final Executors executors;
  private final Progress progress;

  SparkScheduler(JavaSparkContext spark, Executors executors, Progress progress) {
    this.spark = spark;
    this.executors = executors;
    this.progress = progress;
  }

  @Override
  public Capacity capacity() {
    return executors.together();
  }

  @Override
  public <R extends Serializable> List<R> run(List<? extends Task<R>> tasks) {
    Broadcast<Sealed<List<Task<R>>>> shared = share(tasks);
    int slots = executors.each().slots();
    return results(
        "Build or push segments",
        indexes(tasks).map(i -> TaskAttempt.run(shared.value().open().get(i), slots)));
  }

  @Override
  public <S extends Serializable> Shuffle<S> scatter(List<? extends ScatterTask<S>> tasks) {
    Broadcast<Sealed<List<ScatterTask<S>>>> shared = share(tasks);
    int slots = executors.each().slots();
    // Where a block goes depends on the counts of all tasks, so blocks wait on the executors'
    // disks.
    JavaRDD<Emitted> emitted =
        indexes(tasks)
            .flatMap(i -> ScatterOutput.start(shared.value().open().get(i), slots))
            .persist(StorageLevel.DISK_ONLY());
    JavaRDD<Sealed<Outcome<S>>> outcomes =
        emitted.filter(element -> element instanceof Emitted.End).map(SparkScheduler::outcome);
    return new SparkShuffle<>(results("Read and partition rows", outcomes), emitted);
  }

  @SuppressWarnings("unchecked")
  private static <S extends Serializable> Sealed<Outcome<S>> outcome(Emitted end) {
    return ((Emitted.End<S>) end).outcome;
  }

  /** Tasks are sent together, since they have nearly everything in common. */
  private <T> Broadcast<Sealed<List<T>>> share(List<? extends T> tasks) {
    return spark.broadcast(new Sealed<List<T>>(new ArrayList<>(tasks)));
  }

  private JavaRDD<Integer> indexes(List<?> tasks) {
    return spark.parallelize(
        IntStream.range(0, tasks.size()).boxed().toList(), Math.max(1, tasks.size()));
  }

  /** Runs a job. It reports progress as tasks end, and stops at the first bad outcome. */
  private <R extends Serializable> List<R> results(
      String description, JavaRDD<Sealed<Outcome<R>>> outcomes) {
    spark.setJobDescription(description);
    // Without a name, an accumulator stays out of the UI and the event log.
    CollectionAccumulator<Sealed<Outcome<R>>> ended = spark.sc().collectionAccumulator();
    JavaRDD<Sealed<Outcome<R>>> announced =
        outcomes.map(
            outcome -> {
              ended.add(outcome);
              return outcome;
            });
    int[] reported = {0};
    Runnable report =
        () -> {
          List<Sealed<Outcome<R>>> soFar = ended.value();
          while (reported[0] < soFar.size()) {
            Outcome<R> outcome = soFar.get(reported[0]++).open();
            outcome.resultOrThrow();
            progress.advanced(outcome.rows(), outcome.share());
          }
        };
    List<Sealed<Outcome<R>>> all = SparkJobs.collect(announced, report);
    report.run();
    return all.stream().map(outcome -> outcome.open().resultOrThrow()).toList();
  }

  private static Iterator<Tuple2<Address, byte[]>> route(Emitted element, Routing routing) {
    if (element instanceof Emitted.Rows rows) {
      return Arrays.stream(routing.targets(rows.address.key()))
          .mapToObj(target -> new Tuple2<>(new Address(target, rows.address.key()), rows.bytes))
          .iterator();
    }
    // If Spark lost this output and made it again, the second attempt must have succeeded too.
    outcome(element).open().resultOrThrow();
    return Collections.emptyIterator();
  }

  private static <R extends Serializable> JavaRDD<Sealed<Outcome<R>>> gathering(
      JavaRDD<Emitted> emitted,
      Broadcast<Sealed<Routing>> routing,
      Broadcast<Sealed<List<GatherTask<R>>>> tasks,
      int taskCount,
      int slots) {
    Comparator<Address> byKey =
        (Comparator<Address> & Serializable) (a, b) -> a.key().compareTo(b.key());
    return emitted
        .flatMapToPair(element -> route(element, routing.value().open()))
        .repartitionAndSortWithinPartitions(new Address.ByTarget(taskCount), byKey)
        .mapPartitionsWithIndex(
            (index, sorted) -> {
              GatherTask<R> task = tasks.value().open().get(index);
              Iterator<Block> blocks =
                  IteratorUtils.transformedIterator(
                      sorted, pair -> new Block(pair._1().key(), pair._2()));
              Task<R> gather = context -> task.run(context, blocks);
              return List.of(TaskAttempt.run(gather, slots)).iterator();
            },
            true);
  }

  private final class SparkShuffle<S extends Serializable> implements Shuffle<S> {
    private final List<S> results;
    private final JavaRDD<Emitted> emitted;

    SparkShuffle(List<S> results, JavaRDD<Emitted> emitted) {
      this.results = results;
      this.emitted = emitted;
    }

    @Override
    public List<S> results() {
      return results;
    }

    @Override
    public <R extends Serializable> List<R> gather(
        List<? extends GatherTask<R>> tasks, Routing routing) {
      if (tasks.isEmpty()) {
        return List.of();
      }
      Broadcast<Sealed<List<GatherTask<R>>>> shared = share(tasks);
      return SparkScheduler.this.results(
          "Shuffle rows and build segments",
          gathering(
              emitted,
              spark.broadcast(new Sealed<>(routing)),
              shared,
              tasks.size(),
              executors.each().slots()));
    }

    @Override
    public void close() {
      if (!spark.sc().isStopped()) {
        emitted.unpersist(false);
      }
    }
  }
}
