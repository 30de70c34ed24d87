package io.pinotext.sandbox;

import static io.pinotext.sandbox.SandboxException.attempt;

import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The jars that the child processes run, which lie beside the sandbox's own. */
record Installation(Path home) {
  private static final String AGENT = "pinot-ext-agent.jar";

  static Installation find() {
    String configured = System.getProperty("sandbox.home");
    Path home =
        attempt(
            "locate the sandbox",
            () ->
                configured != null
                    ? Path.of(configured).toRealPath()
                    : Path.of(
                            Sandbox.class
                                .getProtectionDomain()
                                .getCodeSource()
                                .getLocation()
                                .toURI())
                        .resolve("..")
                        .normalize());
    if (!Files.isDirectory(home.resolve("lib-relocated"))) {
      throw new SandboxException(
          "There is no lib-relocated folder in " + home + ". Build it with `mvn package`.");
    }
    return new Installation(home);
  }

  /** The agent jar: beside the sandbox in the package, or in its module in a checkout. */
  Path agent() {
    return Stream.of(home.resolve(AGENT), home.resolve("../../agent/target/" + AGENT).normalize())
        .filter(Files::isRegularFile)
        .findFirst()
        .orElseThrow(
            () ->
                new SandboxException(
                    "There is no %s in %s. Build it with `mvn package`, or pass --no-agent."
                        .formatted(AGENT, home)));
  }

  /** Pinot comes first, because it replaces a few classes of its libraries. */
  List<Path> plainJars() {
    return jars(home.resolve("lib")).stream()
        .sorted(
            Comparator.comparing(
                jar -> !jar.getFileName().toString().startsWith("org.apache.pinot.")))
        .toList();
  }

  List<Path> relocatedJars() {
    return plainJars().stream()
        .map(
            jar -> {
              Path relocated = home.resolve("lib-relocated").resolve(jar.getFileName());
              return Files.exists(relocated) ? relocated : jar;
            })
        .toList();
  }

  /** The class path of Pinot's start script, and our launcher. None of our stand-ins. */
  List<Path> distributionJars(Path pinotHome) {
    if (!Files.isDirectory(pinotHome.resolve("lib"))
        || !Files.isDirectory(pinotHome.resolve("plugins"))) {
      throw new SandboxException(
          pinotHome + " is not an unpacked Pinot: it needs the folders lib and plugins.");
    }
    List<Path> jars = new ArrayList<>(jars(pinotHome.resolve("lib")));
    jars.addAll(jars(pinotHome.resolve("plugins")));
    jars.add(home.resolve("lib/sandbox-launch.jar"));
    return jars;
  }

  private static List<Path> jars(Path folder) {
    return attempt(
        "list " + folder,
        () -> {
          try (Stream<Path> files = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
            return files.filter(file -> file.toString().endsWith(".jar")).sorted().toList();
          }
        });
  }
}
