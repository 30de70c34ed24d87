package io.pinotext.benchmarks.soak;

import io.pinotext.sandbox.Node;
import io.pinotext.sandbox.Role;
import io.pinotext.sandbox.Sandbox;
import io.pinotext.sandbox.SandboxBuilder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.commons.lang3.function.FailableRunnable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs all three parts at once on the sandbox, and checks every complete answer. */
@Command(name = "soak")
public final class Soak implements Callable<Integer> {
  private static final int ROWS_A_SECOND = 500;
  private static final int ROUNDS_BETWEEN_KILLS = 10;

  @Parameters(paramLabel = "MINUTES", description = "How long to run, once the cluster is up.")
  double minutes;

  @Option(names = "--pinot-home", paramLabel = "DIR", description = "Run on this unpacked Pinot.")
  @Nullable Path pinotHome;

  private final Tally tally = new Tally();
  private final CountDownLatch end = new CountDownLatch(1);
  private final List<Thread> loops = new ArrayList<>();
  private int round;

  public static void main(String[] args) {
    System.exit(new CommandLine(new Soak()).execute(args));
  }

  @Override
  public Integer call() throws Exception {
    Path root = Path.of(System.getProperty("root.dir", "."));
    Path folder = Files.createTempDirectory(root.resolve("benchmarks/target"), "soak");
    System.out.println("Data and logs: " + folder);
    SandboxBuilder builder =
        Sandbox.builder().directory(folder).deepStore("oss://" + Backfills.BUCKET + "/deep-store");
    if (pinotHome != null) {
      builder.pinotHome(pinotHome);
    }
    try (Sandbox sandbox = builder.start();
        Backfills backfills =
            new Backfills(sandbox, tally, root.resolve("mc2pinot/target/mc2pinot.jar"))) {
      run(sandbox, backfills);
    } finally {
      tally.print();
    }
    System.out.println(tally.passed() ? "PASSED" : "FAILED");
    return tally.passed() ? 0 : 1;
  }

  private void run(Sandbox sandbox, Backfills backfills) throws InterruptedException {
    Events events = new Events(sandbox, tally);
    events.send(ROWS_A_SECOND);
    events.awaitAllRows();
    HeapWatch heap = new HeapWatch(sandbox);
    Duration duration = Duration.ofSeconds(Math.round(minutes * 60));

    repeat("ingestion", Duration.ofSeconds(1), () -> events.send(ROWS_A_SECOND));
    repeat("operation", Duration.ofSeconds(5), () -> operate(sandbox, events));
    repeat("backfill", Duration.ofSeconds(20), backfills::rerun);
    repeat("orders query", Duration.ofMillis(100), backfills::askOne);
    for (int seed = 0; seed < 2; seed++) {
      EventQueries queries = new EventQueries(sandbox.broker(), events, tally, new Random(seed));
      repeat("events query", Duration.ofMillis(100), queries::askOne);
    }
    repeat("heap sample", duration.dividedBy(20), heap::sample);

    end.await(duration.toMillis(), TimeUnit.MILLISECONDS);
    end.countDown();
    for (Thread loop : loops) {
      loop.join();
    }
    events.awaitAllRows();
    heap.judge(tally);
  }

  /**
   * A schema change lives with the old consuming segment for a while, and then a commit follows.
   */
  private void operate(Sandbox sandbox, Events events) throws InterruptedException {
    events.changeSchema();
    Thread.sleep(5000);
    if (round++ % ROUNDS_BETWEEN_KILLS == 1) {
      Node server = sandbox.node(Role.SERVER_2);
      server.kill();
      tally.count("servers killed");
      // Every other time, long enough for the cluster to notice.
      Thread.sleep(round / ROUNDS_BETWEEN_KILLS % 2 * 20_000L);
      server.start();
      sandbox.controller().awaitServing(Events.TABLE + "_REALTIME");
    }
    events.commit();
  }

  /** Repeats the step on a thread of its own. An exception from it ends the soak. */
  private void repeat(String name, Duration pause, FailableRunnable<Exception> step) {
    Thread loop =
        new Thread(
            () -> {
              try {
                do {
                  step.run();
                } while (!end.await(pause.toMillis(), TimeUnit.MILLISECONDS));
              } catch (Exception e) {
                tally.fault("failed steps", name + ": " + ExceptionUtils.getStackTrace(e));
                end.countDown();
              }
            },
            name);
    loops.add(loop);
    loop.start();
  }
}
