package io.pinotext.benchmarks.resolution;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.openjdk.jmh.util.ListStatistics;

/**
 * {@link UnchangedTableBenchmark} in two JVMs that take short turns, one with the agent, so that
 * whatever else the machine does slows both alike. Each JVM compiles the same code a little
 * differently, so it takes several pairs. Arguments: the query, and the number of pairs.
 */
public final class UnchangedTablePairs {
  private static final String CHILD = "child";
  private static final long TURN_NANOS = 50_000_000;
  private static final long WARM_UP_NANOS = 8_000_000_000L;
  private static final int TURNS = 60;

  private UnchangedTablePairs() {}

  public static void main(String[] arguments) throws Exception {
    if (arguments[0].equals(CHILD)) {
      takeTurns(arguments[1]);
      return;
    }
    // Builds the table, unless it is there, before two JVMs race to.
    new Server(UnchangedTableBenchmark.Query.valueOf(arguments[0]).table()).close();
    ListStatistics pairs = new ListStatistics();
    for (int pair = 0; pair < Integer.parseInt(arguments[1]); pair++) {
      pairs.addValue(compare(start(arguments[0]), start(arguments[0], Server.AGENT)));
    }
    System.out.printf(
        "With the agent: %.3f of stock's time, +-%.3f at 95%% confidence%n",
        pairs.getMean(), pairs.getMeanErrorAt(0.95));
  }

  private static double compare(Process stock, Process withAgent) throws IOException {
    try {
      awaitTurn(stock);
      awaitTurn(withAgent);
      ListStatistics ratios = new ListStatistics();
      ListStatistics millis = new ListStatistics();
      for (int turn = 0; turn < TURNS; turn++) {
        double stockNanos = timeTurn(stock);
        ratios.addValue(timeTurn(withAgent) / stockNanos);
        millis.addValue(stockNanos / 1e6);
      }
      System.out.printf("%.3f of %.3f ms%n", ratios.getPercentile(50), millis.getPercentile(50));
      return ratios.getPercentile(50);
    } finally {
      stock.destroy();
      withAgent.destroy();
    }
  }

  private static Process start(String query, String... jvmFlags) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.addAll(List.of(jvmFlags));
    command.addAll(List.of("-Xms1g", "-cp", System.getProperty("java.class.path")));
    command.addAll(List.of(UnchangedTablePairs.class.getName(), CHILD, query));
    return new ProcessBuilder(command).redirectError(Redirect.DISCARD).start();
  }

  private static double timeTurn(Process child) throws IOException {
    child.getOutputStream().write(1);
    child.getOutputStream().flush();
    return awaitTurn(child);
  }

  private static double awaitTurn(Process child) throws IOException {
    return new DataInputStream(child.getInputStream()).readDouble();
  }

  /** Warms up, then answers each byte on standard input with a turn's time for one query. */
  private static void takeTurns(String query) throws Exception {
    DataOutputStream results = new DataOutputStream(System.out);
    System.setOut(System.err);
    UnchangedTableBenchmark benchmark = new UnchangedTableBenchmark();
    benchmark.query = UnchangedTableBenchmark.Query.valueOf(query);
    benchmark.load();
    // Where the segments lie on the heap would otherwise differ from one JVM to the next.
    System.gc();
    long length = WARM_UP_NANOS;
    do {
      ListStatistics nanos = new ListStatistics();
      for (long end = System.nanoTime() + length, now = System.nanoTime(); now < end; ) {
        long start = now;
        benchmark.stock();
        now = System.nanoTime();
        nanos.addValue((double) (now - start));
      }
      results.writeDouble(nanos.getPercentile(50));
      results.flush();
      length = TURN_NANOS;
    } while (System.in.read() >= 0);
    benchmark.stop();
  }
}
