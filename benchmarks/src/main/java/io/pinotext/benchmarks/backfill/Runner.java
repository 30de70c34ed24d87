package io.pinotext.benchmarks.backfill;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/** Times whole processes, from input files to finished archives. */
final class Runner {
  private static final String JAVA =
      Path.of(System.getProperty("java.home"), "bin", "java").toString();
  private static final Path JAR = Path.of("mc2pinot/target/mc2pinot.jar");

  /** A finished process, and the folder that holds its archives. */
  record Run(double seconds, Path archives) {
    List<Path> files() throws IOException {
      try (Stream<Path> files = Files.walk(archives)) {
        return files.filter(file -> file.toString().endsWith(".tar.gz")).toList();
      }
    }

    double megabytes() throws IOException {
      return files().stream().mapToLong(file -> file.toFile().length()).sum() / 1e6;
    }
  }

  private final Path data;
  private final Path scratch;

  Runner(Path data, Path scratch) {
    this.data = data;
    this.scratch = scratch;
  }

  Run mc2pinot(Load load, List<String> jvmFlags, List<String> flags) throws Exception {
    List<String> command = new ArrayList<>(List.of(JAVA));
    command.addAll(jvmFlags);
    command.addAll(List.of("-jar", JAR.toString()));
    return mc2pinot(new ProcessBuilder(command), load, flags);
  }

  /** Adds mc2pinot's flags to the launcher's command, and runs it. */
  Run mc2pinot(ProcessBuilder launcher, Load load, List<String> flags) throws Exception {
    Path folder = prepare(load);
    List<String> command = new ArrayList<>(launcher.command());
    command.addAll(List.of("--key", "bench", "--format", load.data().format()));
    Map.of(
            "--input", load.data().ensure(data),
            "--schema", folder.resolve("schema.json"),
            "--table-config", folder.resolve("table.json"),
            "--work-dir", folder.resolve("work"),
            "--output", folder.resolve("out"))
        .forEach((flag, path) -> command.addAll(List.of(flag, path.toString())));
    command.addAll(flags);
    return time(launcher.command(command), folder);
  }

  /** The baseline takes Pinot from the same jar, so that neither side starts from a longer path. */
  Run baseline(Load load) throws Exception {
    Path folder = prepare(load);
    List<String> classPath = new ArrayList<>(List.of("benchmarks/target/classes", JAR.toString()));
    Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
        .filter(
            jar ->
                jar.matches(
                    ".*[/\\\\](parquet-|hadoop-client-|aircompressor|commons-pool|jts-core)[^/\\\\]*"))
        .forEach(classPath::add);
    List<String> command = new ArrayList<>(List.of(JAVA));
    ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
        .filter(flag -> flag.startsWith("--add-opens"))
        .forEach(command::add);
    command.addAll(
        List.of(
            "-cp",
            String.join(File.pathSeparator, classPath),
            RowBuilder.class.getName(),
            load.data().ensure(data).toString(),
            folder.toString()));
    return time(new ProcessBuilder(command), folder);
  }

  private Path prepare(Load load) throws IOException, SQLException {
    Path folder = Files.createTempDirectory(scratch, "run");
    Files.writeString(folder.resolve("schema.json"), load.schema());
    Files.writeString(folder.resolve("table.json"), load.tableConfig());
    Files.createDirectory(folder.resolve("out"));
    // Neither side should be the one that brings the input into the page cache.
    try (Stream<Path> files = Files.list(load.data().ensure(data))) {
      for (Path file : files.toList()) {
        Files.copy(file, OutputStream.nullOutputStream());
      }
    }
    return folder;
  }

  private static Run time(ProcessBuilder process, Path folder) throws Exception {
    Path log = folder.resolve("log");
    process.redirectErrorStream(true).redirectOutput(log.toFile());
    long start = System.nanoTime();
    int exit = process.start().waitFor();
    double seconds = (System.nanoTime() - start) / 1e9;
    if (exit != 0) {
      throw new IllegalStateException(process.command() + " failed:\n" + Files.readString(log));
    }
    return new Run(seconds, folder.resolve("out"));
  }

  static void discard(Run run) throws IOException {
    FileUtils.deleteDirectory(run.archives().toFile());
  }
}
