package io.pinotext.it.backfill;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Runs the packaged jar: as a process, or in a class loader of its own, which is far quicker. */
final class Command {
  private static final Path JAR =
      Path.of(System.getProperty("root.dir"), "mc2pinot", "target", "mc2pinot.jar");
  private static final ClassLoader LOADER = loader();
  private static final long LIMIT_SECONDS = 150;

  private Command() {}

  /** A finished run, with both of its streams. */
  record Outcome(int exitCode, String log) {
    Outcome exits(int expected) {
      assertThat(exitCode).as(log).isEqualTo(expected);
      return this;
    }

    Outcome succeeds() {
      assertThat(log).doesNotContain("Warning");
      return exits(0);
    }

    Outcome says(String... texts) {
      assertThat(log).contains(texts);
      return this;
    }
  }

  /** A run in a process of its own. */
  record Child(Process process, Path log) {
    Outcome await() {
      try {
        process.onExit().orTimeout(LIMIT_SECONDS, TimeUnit.SECONDS).join();
        return new Outcome(process.exitValue(), Files.readString(log));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    Outcome terminate() {
      process.destroy();
      return await();
    }

    Outcome kill() {
      process.destroyForcibly();
      return await();
    }
  }

  static Child spawn(
      List<String> jvmFlags, List<String> arguments, Map<String, String> variables, Path folder) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx512m"));
    command.addAll(jvmFlags);
    command.addAll(List.of("-jar", JAR.toString()));
    command.addAll(arguments);
    try {
      Path log = Files.createTempFile(folder, "run", ".log");
      ProcessBuilder builder =
          new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
      builder.environment().clear();
      builder.environment().putAll(variables);
      return new Child(builder.start(), log);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static CompletableFuture<Outcome> start(List<String> arguments, Map<String, String> variables) {
    Map<String, String> fixed = Map.copyOf(variables);
    return CompletableFuture.supplyAsync(
            () -> run(arguments.toArray(String[]::new), fixed),
            task -> {
              Thread thread = new Thread(task, "mc2pinot");
              thread.setContextClassLoader(LOADER);
              thread.start();
            })
        .orTimeout(LIMIT_SECONDS, TimeUnit.SECONDS);
  }

  private static Outcome run(String[] arguments, Map<String, String> variables) {
    ByteArrayOutputStream log = new ByteArrayOutputStream();
    PrintStream out = new PrintStream(log, true, UTF_8);
    try {
      Object exitCode =
          LOADER
              .loadClass("io.pinotext.mc2pinot.Main")
              .getMethod("run", String[].class, Map.class, PrintStream.class, PrintStream.class)
              .invoke(null, arguments, variables, out, out);
      return new Outcome((Integer) exitCode, log.toString(UTF_8));
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(log.toString(UTF_8), e);
    }
  }

  private static ClassLoader loader() {
    try {
      return new URLClassLoader(
          new URL[] {JAR.toUri().toURL()}, ClassLoader.getPlatformClassLoader());
    } catch (MalformedURLException e) {
      throw new UncheckedIOException(e);
    }
  }
}
