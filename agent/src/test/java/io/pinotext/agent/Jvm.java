package io.pinotext.agent;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/** A finished run of {@code java}. */
final class Jvm {
  static final Path TARGET = Path.of(System.getProperty("root.dir"), "agent", "target");
  static final String AGENT = TARGET.resolve("pinot-ext-agent.jar").toString();

  final int exitCode;
  final String output;

  private Jvm(int exitCode, String output) {
    this.exitCode = exitCode;
    this.output = output;
  }

  static Jvm run(String... arguments) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.add("-XX:TieredStopAtLevel=1");
    command.addAll(List.of(arguments));
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(process.waitFor(1, TimeUnit.MINUTES)).isTrue();
    return new Jvm(process.exitValue(), output);
  }

  /** Pinot's Maven jars and their libraries, with nothing of ours and no Byte Buddy. */
  static List<String> pinotJars() {
    return Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
        .filter(entry -> entry.endsWith(".jar"))
        .filter(entry -> !entry.matches(".*[/\\\\](pinot-[a-z-]*ext|byte-buddy)-[^/\\\\]*"))
        .collect(Collectors.toList());
  }
}
