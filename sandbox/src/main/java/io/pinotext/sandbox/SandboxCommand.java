package io.pinotext.sandbox;

import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The entry point of sandbox.jar. */
@Command(
    name = "sandbox",
    description = "Runs ZooKeeper, Kafka and a Pinot cluster on this machine until it is stopped.")
public final class SandboxCommand implements Callable<Integer> {
  @Option(names = "--no-agent", description = "Run stock Pinot, without the pinot-ext agent.")
  boolean noAgent;

  @Option(
      names = "--pinot-home",
      paramLabel = "DIR",
      description = "Run the starters and plugins of this unpacked Pinot.")
  @Nullable Path pinotHome;

  @Option(
      names = "--directory",
      paramLabel = "DIR",
      description = "Keep data and logs in this new folder. Default: a temporary one.")
  @Nullable Path directory;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  public static void main(String[] args) {
    System.exit(new CommandLine(new SandboxCommand()).execute(args));
  }

  @Override
  public Integer call() throws InterruptedException {
    SandboxBuilder builder = Sandbox.builder().agent(!noAgent);
    if (pinotHome != null) {
      builder.pinotHome(pinotHome);
    }
    if (directory != null) {
      builder.directory(directory);
    }
    try (Sandbox sandbox = builder.start()) {
      System.out.printf(
          "ready controller=%s broker=%s kafka=%s%n",
          sandbox.controller().url(), sandbox.broker().url(), sandbox.kafkaAddress());
      while (true) {
        Thread.sleep(500);
        sandbox.requireAlive();
      }
    } catch (SandboxException e) {
      System.err.println("sandbox: " + e.getMessage());
      return 1;
    }
  }
}
