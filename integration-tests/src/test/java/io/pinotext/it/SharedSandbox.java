package io.pinotext.it;

import io.pinotext.sandbox.Sandbox;
import io.pinotext.sandbox.SandboxBuilder;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import org.jspecify.annotations.Nullable;

/**
 * The cluster that the integration tests share. It starts on first use and ends with the JVM. A
 * test uses table names of its own, and resets any role that it changes.
 *
 * <p>{@code -Dpinot.home=DIR} runs the tests on an unpacked Pinot.
 */
public final class SharedSandbox {
  /** The root of the checkout. */
  public static final Path ROOT = Path.of(System.getProperty("root.dir", ".."));

  private static @Nullable Sandbox shared;

  private SharedSandbox() {}

  public static synchronized Sandbox get() {
    if (shared == null) {
      shared = builder().deepStore("oss://pinot/deep-store").start();
    }
    return shared;
  }

  /** For a test that needs a cluster of its own. Logs stay in target/sandboxes. */
  public static SandboxBuilder builder() {
    String name = LocalDateTime.now().format(DateTimeFormatter.ofPattern("MMdd-HHmmss-SSS"));
    SandboxBuilder builder =
        Sandbox.builder().directory(ROOT.resolve("integration-tests/target/sandboxes/" + name));
    return onPinotHome() ? builder.pinotHome(Path.of(System.getProperty("pinot.home"))) : builder;
  }

  /** Whether the tests run on a complete Pinot, which has the multi-stage engine. */
  public static boolean onPinotHome() {
    return !System.getProperty("pinot.home", "").isEmpty();
  }
}
