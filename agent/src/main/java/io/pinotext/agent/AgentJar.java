package io.pinotext.agent;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** What the agent knows about its own jar. */
final class AgentJar {
  private AgentJar() {}

  static String title() {
    return "pinot-ext " + AgentJar.class.getPackage().getImplementationVersion();
  }

  /** Whether a class, named with slashes, is one that we wrote. */
  static boolean isOurs(String className) {
    return className.startsWith("io/pinotext/") && !isBundled(className);
  }

  /** Whether a class, named with slashes, belongs to a library relocated into this jar. */
  static boolean isBundled(String className) {
    return className.startsWith("io/pinotext/shaded/");
  }

  static File file() {
    return new File(
        URI.create(AgentJar.class.getProtectionDomain().getCodeSource().getLocation().toString()));
  }

  static List<Hook> hooks() throws IOException {
    List<Hook> hooks = new ArrayList<>();
    try (ZipFile jar = new ZipFile(file())) {
      for (ZipEntry entry : Collections.list(jar.entries())) {
        if (isOurs(entry.getName()) && entry.getName().endsWith("Patch.class")) {
          hooks.addAll(HookReader.read(jar.getInputStream(entry).readAllBytes()));
        }
      }
    }
    // Advice on one method nests in list order, which must not depend on how the jar was packed.
    hooks.sort(Comparator.comparing(Hook::patchClass));
    return hooks;
  }
}
