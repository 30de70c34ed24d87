package io.pinotext.benchmarks.override;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.apache.pinot.core.query.request.context.QueryContext;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** Plans and runs a filter on one consuming segment, each time for another value. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 3, time = 1)
@SuppressWarnings("NullAway.Init")
public abstract class ConsumingFilterBenchmark {
  private static final int VALUES = 4096;

  private ConsumingSegment segment;
  private List<QueryContext> byUser;
  private List<QueryContext> byPage;
  private int next;

  @Setup
  public void ingest() throws Exception {
    segment = new ConsumingSegment(this instanceof Overridden, ConsumingSegment.newHistory());
    segment.ingest(Clicks.USERS);
    byUser =
        IntStream.range(0, VALUES)
            .mapToObj(i -> segment.parse(Clicks.sumOfUser("clicks", i * 47)))
            .toList();
    byPage =
        IntStream.range(0, VALUES)
            .mapToObj(i -> segment.parse("SELECT SUM(amount) FROM clicks WHERE page = " + i))
            .toList();
    if (segment.run(byUser.get(1)) != Clicks.expectedSum(47)) {
      throw new IllegalStateException("Wrong answer");
    }
  }

  @TearDown
  public void close() throws IOException {
    segment.close();
  }

  /** Ten rows by the raw column. */
  @Benchmark
  public double rawColumn() {
    return segment.run(byUser.get(next++ % VALUES));
  }

  /** A hundred rows by a column with its own index: short enough to show any cost per query. */
  @Benchmark
  public double indexedColumn() {
    return segment.run(byPage.get(next++ % VALUES));
  }

  /** Pinot with no agent. */
  @Fork(
      value = 2,
      jvmArgsAppend = {"-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch"})
  public static class Stock extends ConsumingFilterBenchmark {}

  /** The agent, on a table with no override. */
  @Fork(
      value = 2,
      jvmArgsAppend = {"-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch", ConsumingSegment.AGENT})
  public static class Agent extends ConsumingFilterBenchmark {}

  /** The agent, with a dictionary and an inverted index on {@code userId}. */
  @Fork(
      value = 2,
      jvmArgsAppend = {"-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch", ConsumingSegment.AGENT})
  public static class Overridden extends ConsumingFilterBenchmark {}
}
