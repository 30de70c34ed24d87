package io.pinotext.demo;

import io.pinotext.sandbox.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Shows each part of pinot-ext on a local cluster, and fails on a wrong result. */
@Command(name = "demo", description = "Shows pinot-ext at work on a local Pinot cluster.")
public final class Demo implements Callable<Integer> {
  @Option(names = "--stay", description = "Leave the cluster up afterwards, until Ctrl-C.")
  boolean stay;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  public static void main(String[] arguments) {
    System.exit(
        new CommandLine(new Demo())
            .setExecutionExceptionHandler(
                (failure, command, parsed) -> {
                  System.err.println("demo: FAILED: " + failure.getMessage());
                  return 1;
                })
            .execute(arguments));
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    Path examples = Path.of(System.getProperty("demo.examples"));
    Path mc2pinot = Path.of(System.getProperty("demo.mc2pinot"));
    System.out.println("Starting ZooKeeper, Kafka and Pinot, with the agent on every role...");
    try (Sandbox sandbox = Sandbox.builder().deepStore(Shop.BUCKET + "/deep-store").start();
        Shop shop = new Shop(sandbox, examples, mc2pinot)) {
      Stage stage = new Stage(sandbox.broker());

      stage.act("1. mc2pinot backfills a table from MaxCompute");
      shop.backfill(stage);
      stage.act("2. consumingOverride: indexed while consuming, raw on disk");
      new Clicks(sandbox, examples).consumeAndCommit(stage);
      stage.act("3. Schema resolution: INT becomes LONG, with no reload");
      shop.outgrowInt(stage);
      stage.act("Every result was right.");

      if (stay) {
        System.out.printf(
            "ready controller=%s broker=%s kafka=%s%nCtrl-C stops the cluster.%n",
            sandbox.controller().url(), sandbox.broker().url(), sandbox.kafka().address());
        Thread.currentThread().join();
      }
      return 0;
    }
  }
}
