package io.pinotext.sandbox;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One Pinot process. It keeps its ports, instance id and data across restarts. A changed setting
 * applies from the next start.
 */
public final class Node {
  private final Role role;
  private final Launcher launcher;
  private final Rest status;
  private final RoleSettings original;
  private RoleSettings next;
  private RoleSettings running;
  private volatile @Nullable ChildJvm jvm;

  Node(Role role, Launcher launcher, RoleSettings settings, Rest status) {
    this.role = role;
    this.launcher = launcher;
    this.status = status;
    this.original = settings;
    this.next = settings;
    this.running = settings;
  }

  public Node agent(boolean enabled) {
    next = next.withAgent(enabled);
    return this;
  }

  /** Sets a key of the role's Pinot configuration. */
  public Node config(String key, String value) {
    next = next.withConfig(key, value);
    return this;
  }

  public Node jvmFlags(String... flags) {
    next = next.withJvmFlags(flags);
    return this;
  }

  /** Makes the broker query the servers by gRPC streaming, which they always offer. */
  public Node grpc() {
    return config("pinot.broker.request.handler.type", "grpc");
  }

  /** Starts the process and waits for it. A server has then loaded its segments. */
  public void start() {
    ChildJvm.awaitReady(List.of(launch()));
  }

  /** Shuts the process down in order, as SIGTERM does. */
  public void stop() {
    current().forEach(ChildJvm::stop);
  }

  /** Ends the process with SIGKILL. The cluster notices after 15 seconds, or at its restart. */
  public void kill() {
    current().forEach(ChildJvm::kill);
  }

  public void restart() {
    stop();
    start();
  }

  /** Leaves the role running with the builder's settings. Restarts it only if it must. */
  public void reset() {
    next = original;
    if (!isRunning() || !running.equals(original)) {
      restart();
    }
  }

  public boolean isRunning() {
    return current().anyMatch(ChildJvm::isAlive);
  }

  /** The role's name in Helix. */
  public String instanceId() {
    return launcher.topology().instanceId(role);
  }

  /** The role's REST endpoint. */
  public String url() {
    String protocol = role == Role.CONTROLLER && launcher.cluster().tls() ? "https" : "http";
    return protocol + "://" + Topology.HOST + ":" + launcher.topology().port(role, "http");
  }

  /** All that the role has printed, over all its runs. */
  public String log() {
    return ChildJvm.log(launcher.topology().directory(role));
  }

  /** The sum of the meters and gauges whose names hold all these parts, or 0 if none does. */
  public long metric(String... nameParts) {
    return status
        .get("/metrics")
        .ok()
        .json()
        .propertyStream()
        .filter(metric -> Stream.of(nameParts).allMatch(metric.getKey()::contains))
        .mapToLong(metric -> metric.getValue().asLong())
        .sum();
  }

  /** Collects garbage, and returns the bytes of heap still in use. */
  public long heapAfterGc() {
    return Long.parseLong(status.get("/heap").ok().body());
  }

  ChildJvm launch() {
    if (isRunning()) {
      throw new IllegalStateException(role + " is already running");
    }
    ChildJvm started = launcher.start(role, next);
    running = next;
    jvm = started;
    return started;
  }

  Stream<ChildJvm> current() {
    return Stream.ofNullable(jvm);
  }
}
