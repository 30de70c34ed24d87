package io.pinotext.agent;

import io.pinotext.spi.patch.Feature;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Tells, without starting it, whether the agent can run on an unpacked Pinot. */
final class InstallCheck {
  private InstallCheck() {}

  /** Prints a report, and returns whether every feature can run. */
  static boolean run(Path pinotHome, PrintStream out) throws IOException {
    try (URLClassLoader loader =
        new URLClassLoader(jars(pinotHome), InstallCheck.class.getClassLoader())) {
      Pinot pinot = new Pinot(loader);
      out.println(AgentJar.title() + " on " + pinot);
      List<Hook> hooks = AgentJar.hooks();
      boolean sound = true;
      for (Feature feature : Feature.values()) {
        Support support = Support.of(feature, hooks, pinot);
        List<String> problems =
            support.problems().isEmpty()
                ? Patcher.rehearse(support.hooks(), loader)
                : support.problems();
        if (support.isNative()) {
          out.println(feature + ": left to Pinot, which has it natively");
        } else if (problems.isEmpty()) {
          out.println(feature + ": ok, " + support.hooks().size() + " hooks");
        } else {
          out.println(feature + ": not supported");
          problems.forEach(problem -> out.println("  " + problem));
          sound = false;
        }
      }
      return sound;
    }
  }

  private static URL[] jars(Path pinotHome) throws IOException {
    Path lib = pinotHome.resolve("lib");
    if (!Files.isDirectory(lib)) {
      throw new IllegalArgumentException(
          pinotHome + " has no lib folder. Give the folder that Pinot was unpacked into.");
    }
    List<URL> jars = new ArrayList<>();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(lib, "*.jar")) {
      for (Path jar : files) {
        jars.add(jar.toUri().toURL());
      }
    }
    return jars.toArray(new URL[0]);
  }
}
