package io.pinotext.benchmarks.agent;

import io.pinotext.spi.patch.AddsProperty;
import io.pinotext.spi.patch.Patch;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * What the agent adds to a start: JVMs that load every patched class, with and without it, in turn.
 * That is more than any one role loads.
 */
public final class StartUp {
  private static final String AGENT = "agent/target/pinot-ext-agent.jar";
  private static final int PAIRS = 11;

  private StartUp() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    double[] added = new double[PAIRS];
    for (int pair = 0; pair < PAIRS; pair++) {
      added[pair] = seconds("-javaagent:" + AGENT) - seconds();
    }
    Arrays.sort(added);
    System.out.printf(
        "The agent adds %.2f s (median; %.2f to %.2f s).%n",
        added[PAIRS / 2], added[0], added[PAIRS - 1]);
  }

  private static double seconds(String... flags) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of(flags));
    String classPath =
        String.join(File.pathSeparator, "sandbox/target/lib/*", "benchmarks/target/classes", AGENT);
    command.addAll(List.of("-cp", classPath, LoadTargets.class.getName()));
    long start = System.nanoTime();
    if (new ProcessBuilder(command).inheritIO().start().waitFor() != 0) {
      throw new IllegalStateException("Failed: " + command);
    }
    return (System.nanoTime() - start) / 1e9;
  }

  /** Reading a patch's annotation loads the classes that it names. */
  public static final class LoadTargets {
    private LoadTargets() {}

    public static void main(String[] arguments) throws IOException, ClassNotFoundException {
      int targets = 0;
      try (ZipFile jar = new ZipFile(AGENT)) {
        for (ZipEntry entry : Collections.list(jar.entries())) {
          if (entry.getName().endsWith("Patch.class")) {
            String name = entry.getName().replace(".class", "").replace('/', '.');
            Class<?> type = Class.forName(name, false, LoadTargets.class.getClassLoader());
            Patch patch = type.getAnnotation(Patch.class);
            targets += patch == null ? 0 : patch.type().length;
            AddsProperty property = type.getAnnotation(AddsProperty.class);
            targets += property == null ? 0 : property.type().length;
          }
        }
      }
      System.out.println("Loaded the targets of " + targets + " hooks.");
    }
  }
}
