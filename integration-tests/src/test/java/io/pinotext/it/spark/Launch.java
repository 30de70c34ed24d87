package io.pinotext.it.spark;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinotext.it.SharedSandbox;
import io.pinotext.standins.LocalSpark;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A running mc2pinot, on Spark or not, and what it has written to its folder. */
record Launch(Process process, Path folder) implements AutoCloseable {
  private static final String QUICK_JVM = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC";

  static Launch local(Path folder, Map<String, String> variables) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of(QUICK_JVM.split(" ")));
    command.add("-jar");
    command.add(SharedSandbox.ROOT.resolve("mc2pinot/target/mc2pinot.jar").toString());
    return start(new ProcessBuilder(command), folder, variables);
  }

  static Launch onSpark(
      Path folder, String master, List<String> conf, Map<String, String> variables)
      throws IOException {
    List<String> options = new ArrayList<>(List.of("--master", master));
    options.addAll(List.of("--driver-java-options", QUICK_JVM));
    Stream.concat(
            conf.stream(),
            Stream.of(
                "spark.executor.cores=1",
                "spark.executor.memory=768m",
                "spark.executor.extraJavaOptions=" + QUICK_JVM,
                "spark.eventLog.enabled=true",
                "spark.eventLog.dir=" + Files.createDirectory(folder.resolve("events")).toUri()))
        .forEach(setting -> options.addAll(List.of("--conf", setting)));
    return start(
        LocalSpark.submit(SharedSandbox.ROOT, folder.resolve("spark"), options), folder, variables);
  }

  private static Launch start(ProcessBuilder builder, Path folder, Map<String, String> variables)
      throws IOException {
    builder.environment().putAll(variables);
    builder.directory(folder.toFile());
    builder.redirectErrorStream(true).redirectOutput(folder.resolve("driver.log").toFile());
    return new Launch(builder.start(), folder);
  }

  Launch exits(int expected) throws IOException, InterruptedException {
    boolean ended = process.waitFor(150, TimeUnit.SECONDS);
    assertThat(ended ? process.exitValue() : null).as("%s", log()).isEqualTo(expected);
    return this;
  }

  List<ProcessHandle> executors() {
    return process.children().toList();
  }

  String log() throws IOException {
    return read(folder.resolve("driver.log"), ".*");
  }

  /** The event log, which holds all that Spark's UI shows. */
  String events() throws IOException {
    return read(folder.resolve("events"), ".*");
  }

  /** The logs of the driver and the executors, and the event log. */
  String allLogs() throws IOException {
    return log() + events() + read(folder.resolve("spark/work"), "stdout|stderr");
  }

  private static String read(Path under, String names) throws IOException {
    StringBuilder text = new StringBuilder();
    for (Path file : find(under, names)) {
      text.append(Files.readString(file, ISO_8859_1));
    }
    return text.toString();
  }

  private static List<Path> find(Path under, String names) throws IOException {
    try (Stream<Path> files = Files.walk(under)) {
      return files
          .filter(file -> Files.isRegularFile(file) && file.getFileName().toString().matches(names))
          .toList();
    }
  }

  /** Ends the processes. The logs stay; each executor's copy of the jar does not. */
  @Override
  public void close() throws IOException {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly().onExit().join();
    for (Path copy : find(folder, ".*(\\.jar|_cache)")) {
      Files.deleteIfExists(copy);
    }
  }
}
