package io.pinotext.agent;

import static java.util.stream.Collectors.joining;

import io.pinotext.spi.patch.Feature;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/**
 * The {@code -javaagent} entry point. It writes to standard error: Pinot's logging is not set up
 * yet, and setting it up here would take that choice from Pinot.
 */
public final class Agent {
  private Agent() {}

  public static void premain(@Nullable String arguments, Instrumentation instrumentation)
      throws IOException, InterruptedException {
    Pinot pinot = new Pinot(ClassLoader.getSystemClassLoader());
    String title = AgentJar.title() + " on " + pinot;
    if (arguments != null && !arguments.isEmpty()) {
      refuse(title + " takes no options after the jar's name. Its switches are system properties.");
    }

    List<Hook> hooks = AgentJar.hooks();
    Thread warmUp = warmUp(hooks);
    List<Hook> active = new ArrayList<>();
    StringJoiner states = new StringJoiner(", ");
    for (Feature feature : Feature.values()) {
      if (!isSwitchedOn(feature)) {
        states.add(feature + " off");
        continue;
      }
      Support support = Support.of(feature, hooks, pinot);
      if (!support.problems().isEmpty()) {
        refuse(
            String.format(
                "%s cannot apply %s:%s%nStart with -D%s=false, or use a supported Pinot.",
                title,
                feature,
                support.problems().stream().map("\n  "::concat).collect(joining()),
                feature.switchProperty()));
      }
      states.add(feature + (support.isNative() ? " left to Pinot" : " on"));
      active.addAll(support.hooks());
    }

    warmUp.join();
    Patcher patcher = new Patcher(active, failure -> refuse(title + " " + failure));
    instrumentation.addTransformer(patcher);
    for (Class<?> loaded : instrumentation.getAllLoadedClasses()) {
      if (patcher.targets().contains(loaded.getName())) {
        refuse(
            String.format(
                "%s cannot patch %s, which is already loaded. Put this -javaagent first.",
                title, loaded.getName()));
      }
    }
    System.err.println(title + ": " + states);
  }

  /** Loads Byte Buddy on another core while the links are checked, which also finds any fault. */
  private static Thread warmUp(List<Hook> hooks) {
    Thread thread =
        new Thread(
            new FutureTask<>(
                () -> Patcher.rehearse(hooks.subList(0, 1), ClassLoader.getSystemClassLoader())),
            "pinot-ext-warm-up");
    thread.start();
    return thread;
  }

  private static boolean isSwitchedOn(Feature feature) {
    String value = System.getProperty(feature.switchProperty(), "true").trim();
    if (!value.equalsIgnoreCase("true") && !value.equalsIgnoreCase("false")) {
      refuse(feature.switchProperty() + " must be true or false, not '" + value + "'.");
    }
    return Boolean.parseBoolean(value);
  }

  /** Halts, because shutdown hooks could wait on the class that is being loaded. */
  private static void refuse(String message) {
    System.err.println(message);
    Runtime.getRuntime().halt(1);
  }
}
