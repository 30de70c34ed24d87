package io.pinotext.sandbox;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Turns settings into running JVMs. */
record Launcher(Installation installation, Topology topology, ClusterSettings cluster) {
  private static final List<String> QUICK_START =
      List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");

  /** ZooKeeper and Kafka share a JVM. */
  ChildJvm startServices() {
    Map<String, String> config = new HashMap<>();
    config.put("zookeeper.port", Integer.toString(topology.port("zookeeper")));
    if (cluster.kafka()) {
      config.put("kafka.address", topology.address("kafka"));
      config.put("kafka.quorum.address", topology.address("kafka quorum"));
    }
    List<String> flags = new ArrayList<>(QUICK_START);
    flags.add("-Xmx512m");
    return new ChildJvm(
        topology.directory().resolve("services"),
        installation.plainJars(),
        flags,
        "ServicesLauncher",
        config,
        topology.port("services status"));
  }

  ChildJvm start(Role role, RoleSettings settings) {
    List<String> flags = new ArrayList<>(cluster.optimizingCompiler() ? List.of() : QUICK_START);
    flags.addAll(List.of("-Xms256m", "-Xmx2g"));
    // How long the cluster takes to notice a killed role.
    flags.add("-Dzk.session.timeout=15000");
    Path pinotHome = cluster.pinotHome();
    List<Path> classPath;
    if (pinotHome != null) {
      classPath = installation.distributionJars(pinotHome);
      flags.add("-Dplugins.dir=" + pinotHome.resolve("plugins"));
    } else {
      classPath = cluster.relocated() ? installation.relocatedJars() : installation.plainJars();
    }
    if (settings.agent()) {
      flags.add("-javaagent:" + installation.agent());
    }
    flags.addAll(settings.jvmFlags());
    Map<String, String> config = PinotConfig.of(topology, cluster, role);
    config.putAll(settings.config());
    return new ChildJvm(
        topology.directory(role),
        classPath,
        flags,
        "RoleLauncher",
        config,
        topology.port(role, "status"));
  }
}
