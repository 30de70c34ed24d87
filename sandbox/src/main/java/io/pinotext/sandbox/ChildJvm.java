package io.pinotext.sandbox;

import static io.pinotext.sandbox.SandboxException.attempt;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.Writer;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/**
 * One run of a launcher from the {@code launch} package. The child holds its standard input as a
 * lifeline: the pipe closes however this JVM ends, and the child then halts.
 */
final class ChildJvm {
  private static final List<String> OPENED_PACKAGES =
      List.of(
          "java.nio",
          "sun.nio.ch",
          "java.lang",
          "java.util",
          "java.lang.reflect",
          "jdk.internal.misc");

  private static final List<String> INHERITED_VARIABLES =
      List.of("PATH", "HOME", "TZ", "LANG", "LC_ALL", "LC_CTYPE", "SystemRoot");

  private final Path directory;
  private final int readyPort;
  private final Process process;

  /**
   * Starts the JVM without waiting for it.
   *
   * @param readyPort the launcher listens there once it has started
   */
  ChildJvm(
      Path directory,
      List<Path> classPath,
      List<String> flags,
      String launcher,
      Map<String, String> config,
      int readyPort) {
    this.directory = directory;
    this.readyPort = readyPort;
    Path temporary = directory.resolve("tmp");
    Path configFile = directory.resolve("config.properties");
    List<String> command = new ArrayList<>();
    command.add(jdkTool("java"));
    OPENED_PACKAGES.forEach(name -> command.add("--add-opens=java.base/" + name + "=ALL-UNNAMED"));
    command.add("-XX:+ExitOnOutOfMemoryError");
    command.add("-Djava.io.tmpdir=" + temporary);
    command.add("-Dlog4j2.configurationFile=classpath:sandbox-log4j2.xml");
    command.addAll(flags);
    command.add("io.pinotext.sandbox.launch." + launcher);
    command.add(configFile.toString());
    command.add(Integer.toString(readyPort));
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(directory.toFile())
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.appendTo(logFile(directory).toFile()));
    // Pinot logs its environment, and the caller's may hold mc2pinot's credentials.
    builder.environment().keySet().retainAll(INHERITED_VARIABLES);
    // Hundreds of jars on the command line would drown a process listing.
    builder
        .environment()
        .put(
            "CLASSPATH",
            classPath.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator)));
    Properties properties = new Properties();
    properties.putAll(config);
    process =
        attempt(
            "start " + directory.getFileName(),
            () -> {
              Files.createDirectories(temporary);
              try (Writer out = Files.newBufferedWriter(configFile)) {
                properties.store(out, null);
              }
              return builder.start();
            });
  }

  static String jdkTool(String name) {
    return Path.of(System.getProperty("java.home"), "bin", name).toString();
  }

  /** All that the runs in this folder have printed. */
  static String log(Path directory) {
    return attempt("read a log", () -> new String(Files.readAllBytes(logFile(directory)), UTF_8));
  }

  /** Waits for them all, and throws as soon as any has died. */
  static void awaitReady(List<ChildJvm> children) {
    for (ChildJvm child : children) {
      Waiting.polling(child.directory + " is ready", Duration.ofMinutes(3))
          .until(
              () -> {
                children.forEach(ChildJvm::requireAlive);
                return child.isReady();
              });
    }
  }

  boolean isAlive() {
    return process.isAlive();
  }

  void requireAlive() {
    if (!process.isAlive()) {
      List<String> lines = log(directory).lines().toList();
      throw new SandboxException(
          "%s exited with code %d. Its log ends:%n%s"
              .formatted(
                  directory.getFileName(),
                  process.exitValue(),
                  String.join("\n", lines.subList(Math.max(0, lines.size() - 40), lines.size()))));
    }
  }

  /** Asks for an orderly shutdown. Process.destroy would cut the lifeline too. */
  void stop() {
    process.toHandle().destroy();
    attempt("stop " + directory.getFileName(), () -> process.waitFor(30, TimeUnit.SECONDS));
    kill();
  }

  void kill() {
    process.destroyForcibly().onExit().join();
  }

  private boolean isReady() {
    try (Socket socket = new Socket(Topology.HOST, readyPort)) {
      return socket.isConnected();
    } catch (IOException notListening) {
      return false;
    }
  }

  private static Path logFile(Path directory) {
    return directory.resolveSibling(directory.getFileName() + ".log");
  }
}
