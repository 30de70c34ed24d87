package io.pinotext.benchmarks.override;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.concurrent.TimeUnit;
import org.apache.pinot.segment.local.realtime.impl.RealtimeSegmentStatsHistory;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** The price of an override: the time to index and to commit a segment, and its memory. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 1)
@Measurement(iterations = 3)
@SuppressWarnings("NullAway.Init")
public abstract class ConsumingCostBenchmark {
  /** How many distinct values the overridden column has. */
  @Param("" + Clicks.USERS)
  public int users;

  private RealtimeSegmentStatsHistory history;
  private @Nullable ConsumingSegment full;

  /** Megabytes for each million rows, for the whole segment. */
  @State(Scope.Thread)
  @AuxCounters(AuxCounters.Type.EVENTS)
  public static class Memory {
    public double heap;
    public double offHeap;
  }

  /** Pinot sizes a segment from those before it, so the measured ones are not the table's first. */
  @Setup
  public void consumeAFirstSegment() throws Exception {
    history = ConsumingSegment.newHistory();
    filled().close();
  }

  @Benchmark
  public void ingest() throws Exception {
    filled().close();
  }

  /** The warm-up iteration fills the segment that all of them commit. */
  @Benchmark
  public void commit() throws Exception {
    if (full == null) {
      full = filled();
    }
    full.commit();
  }

  @Benchmark
  @Warmup(iterations = 0)
  @Measurement(iterations = 1)
  public void memory(Memory memory) throws Exception {

    long before = heapAfterGc();
    full = filled();
    memory.heap = (double) (heapAfterGc() - before) / Clicks.ROWS;
    memory.offHeap = (double) full.offHeapBytes() / Clicks.ROWS;
  }

  @TearDown
  public void close() throws IOException {
    if (full != null) {
      full.close();
    }
  }

  private ConsumingSegment filled() throws Exception {
    ConsumingSegment segment = new ConsumingSegment(this instanceof Overridden, history);
    segment.ingest(users);
    return segment;
  }

  private static long heapAfterGc() {
    System.gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }

  /** Pinot with no agent. */
  @Fork(
      value = 1,
      jvmArgsAppend = {"-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch"})
  public static class Stock extends ConsumingCostBenchmark {}

  /** The agent, on a table with no override. */
  @Fork(
      value = 1,
      jvmArgsAppend = {"-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch", ConsumingSegment.AGENT})
  public static class Agent extends ConsumingCostBenchmark {}

  /** The agent, with a dictionary and an inverted index on {@code userId}. */
  @Fork(
      value = 1,
      jvmArgsAppend = {"-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch", ConsumingSegment.AGENT})
  public static class Overridden extends ConsumingCostBenchmark {}
}
