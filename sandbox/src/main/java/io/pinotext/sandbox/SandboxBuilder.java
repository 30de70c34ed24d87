package io.pinotext.sandbox;

import static io.pinotext.sandbox.SandboxException.attempt;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Describes a sandbox. By default every role has the agent, and Pinot is relocated. */
public final class SandboxBuilder {
  private final Map<Role, RoleSettings> roles = new EnumMap<>(Role.class);
  private @Nullable Path directory;
  private @Nullable Path pinotHome;
  private @Nullable String deepStore;
  private ClusterSettings.@Nullable Login login;
  private boolean relocated = true;
  private boolean optimizingCompiler;
  private boolean kafka = true;
  private boolean tls;

  SandboxBuilder() {}

  public SandboxBuilder agent(boolean enabled) {
    for (Role role : Role.values()) {
      agent(role, enabled);
    }
    return this;
  }

  public SandboxBuilder agent(Role role, boolean enabled) {
    return change(role, settings -> settings.withAgent(enabled));
  }

  /** Sets a key of the role's Pinot configuration. */
  public SandboxBuilder config(Role role, String key, String value) {
    return change(role, settings -> settings.withConfig(key, value));
  }

  public SandboxBuilder jvmFlags(Role role, String... flags) {
    return change(role, settings -> settings.withJvmFlags(flags));
  }

  /** Keeps data and logs in this new or empty folder, in place of a temporary one. */
  public SandboxBuilder directory(Path folder) {
    directory = folder.toAbsolutePath();
    return this;
  }

  /** Runs the stock starters and plugins of an unpacked Pinot. */
  public SandboxBuilder pinotHome(Path folder) {
    pinotHome = folder.toAbsolutePath();
    return this;
  }

  /** Runs Pinot's Maven jars as they are, with Jackson and Guava not relocated. */
  public SandboxBuilder plainJars() {
    relocated = false;
    return this;
  }

  /** Gives Pinot the JVM's usual compilers and collector, for benchmarks. It starts slower. */
  public SandboxBuilder optimizingCompiler() {
    optimizingCompiler = true;
    return this;
  }

  public SandboxBuilder withoutKafka() {
    kafka = false;
    return this;
  }

  /** The controller's data directory, such as {@code oss://bucket/prefix}. Local by default. */
  public SandboxBuilder deepStore(String uri) {
    deepStore = uri;
    return this;
  }

  /** Makes the controller demand this login. The servers and the sandbox's client have it. */
  public SandboxBuilder basicAuth(String user, String password) {
    login = new ClusterSettings.Login(user, password);
    return this;
  }

  /** Makes the controller speak only HTTPS, with a new certificate that the other roles trust. */
  public SandboxBuilder tls() {
    tls = true;
    return this;
  }

  /** Starts every process, and returns once tables can be added. */
  public Sandbox start() {
    Installation installation = Installation.find();
    ClusterSettings cluster =
        new ClusterSettings(pinotHome, relocated, optimizingCompiler, kafka, deepStore, login, tls);
    Path folder = attempt("create the sandbox's folder", this::emptyFolder);
    Sandbox sandbox =
        new Sandbox(installation, new Topology(folder), cluster, roles, directory == null);
    try {
      sandbox.boot();
      return sandbox;
    } catch (RuntimeException e) {
      sandbox.close();
      throw e;
    }
  }

  private Path emptyFolder() throws Exception {
    if (directory == null) {
      return Files.createTempDirectory("pinot-sandbox");
    }
    try (Stream<Path> files = Files.list(Files.createDirectories(directory))) {
      if (files.findAny().isPresent()) {
        throw new SandboxException(directory + " is not empty. Name a new folder.");
      }
    }
    return directory;
  }

  private SandboxBuilder change(Role role, UnaryOperator<RoleSettings> change) {
    roles.put(role, change.apply(roles.getOrDefault(role, RoleSettings.DEFAULT)));
    return this;
  }
}
