package io.pinotext.sandbox;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The Pinot configuration that the sandbox gives one role, in Pinot's own keys. */
final class PinotConfig {
  private final Topology topology;
  private final ClusterSettings cluster;
  private final Role role;
  private final boolean complete;
  private final Map<String, String> config = new HashMap<>();

  private PinotConfig(Topology topology, ClusterSettings cluster, Role role) {
    this.topology = topology;
    this.cluster = cluster;
    this.role = role;
    this.complete = cluster.pinotHome() != null;
  }

  static Map<String, String> of(Topology topology, ClusterSettings cluster, Role role) {
    PinotConfig builder = new PinotConfig(topology, cluster, role);
    switch (role) {
      case CONTROLLER -> builder.controller();
      case BROKER -> builder.broker();
      case SERVER_1, SERVER_2 -> builder.server();
    }
    return builder.config;
  }

  private void controller() {
    common("controller", "org.apache.pinot.controller.ControllerStarter");
    String protocol = cluster.tls() ? "https" : "http";
    listener("controller", protocol);
    set("controller.host", Topology.HOST);
    set("controller.swagger.enable", false);
    set("controller.helix.cluster.name", Topology.CLUSTER);
    set("controller.vip.protocol", protocol);
    set("controller.vip.port", topology.port(role, "http"));
    String deepStore = cluster.deepStore();
    set(
        "controller.data.dir",
        deepStore != null ? deepStore : topology.directory().resolve("deep-store"));
    set("controller.local.temp.dir", topology.directory(role).resolve("uploads"));
    objectStore("controller");
    ClusterSettings.Login login = cluster.login();
    if (login != null) {
      String access = "controller.admin.access.control.";
      set(
          access + "factory.class",
          "org.apache.pinot.controller.api.access.BasicAuthAccessControlFactory");
      set(access + "principals", login.user());
      set(access + "principals." + login.user() + ".password", login.password());
      set("pinot.controller.segment.fetcher.auth.token", login.header());
    }
    if (cluster.tls()) {
      set("controller.tls.keystore.path", new Certificate(topology.directory()).keyStore());
      set("controller.tls.keystore.password", Sandbox.STORE_PASSWORD);
    }
    trustController("controller");
  }

  private void broker() {
    common("broker", "org.apache.pinot.broker.broker.helix.HelixBrokerStarter");
    listener("pinot.broker.client", "http");
    set("pinot.broker.hostname", Topology.HOST);
    set("pinot.broker.delayShutdownTimeMs", 0);
    set("pinot.broker.swagger.enabled", false);
    set("pinot.multistage.engine.enabled", complete);
    set("pinot.query.runner.port", topology.port(role, "mailbox"));
    trustController("pinot.broker");
  }

  private void server() {
    common(
        "server",
        complete
            ? "org.apache.pinot.server.starter.helix.HelixServerStarter"
            : "io.pinotext.sandbox.server.SandboxServer");
    listener("pinot.server.adminapi", "http");
    set("pinot.server.instance.id", topology.instanceId(role));
    set("pinot.server.netty.host", Topology.HOST);
    set("pinot.server.netty.port", topology.port(role, "netty"));
    set("pinot.server.grpc.port", topology.port(role, "grpc"));
    set("pinot.query.server.port", topology.port(role, "stages"));
    set("pinot.query.runner.port", topology.port(role, "mailbox"));
    set("pinot.server.instance.dataDir", topology.indexDirectory(role));
    set("pinot.server.instance.segmentTarDir", topology.directory(role).resolve("archives"));
    set("pinot.server.swagger.enabled", false);
    set("pinot.server.startup.serviceStatusCheckIntervalMs", 100);
    set("pinot.server.shutdown.enableQueryCheck", false);
    objectStore("server");
    ClusterSettings.Login login = cluster.login();
    if (login != null) {
      for (String client : List.of("segment.fetcher", "segment.uploader", "instance")) {
        set("pinot.server." + client + ".auth.token", login.header());
      }
    }
    if (cluster.tls()) {
      set("pinot.server.segment.uploader.protocol", "https");
    }
    trustController("pinot.server");
  }

  private void common(String kind, String starter) {
    set("sandbox.starter", starter);
    set("sandbox.instance", topology.instanceId(role));
    set("pinot.cluster.name", Topology.CLUSTER);
    set("pinot.zk.server", topology.address("zookeeper"));
    if (!complete) {
      set(
          "pinot." + kind + ".metrics.factory.className",
          "org.apache.pinot.plugin.metrics.sandbox.SandboxMetricsFactory");
    }
  }

  private void listener(String prefix, String protocol) {
    set(prefix + ".access.protocols", protocol);
    set(prefix + ".access.protocols." + protocol + ".host", Topology.HOST);
    set(prefix + ".access.protocols." + protocol + ".port", topology.port(role, "http"));
  }

  private void objectStore(String kind) {
    String factory = "pinot." + kind + ".storage.factory.";
    for (String scheme : List.of("oss", "s3", "gs")) {
      set(factory + "class." + scheme, "io.pinotext.sandbox.launch.BucketFolders");
      set(factory + scheme + ".root", topology.objectStore());
    }
  }

  private void trustController(String prefix) {
    if (cluster.tls()) {
      set(prefix + ".tls.truststore.path", new Certificate(topology.directory()).trustStore());
      set(prefix + ".tls.truststore.password", Sandbox.STORE_PASSWORD);
    }
  }

  private void set(String key, Object value) {
    config.put(key, value.toString());
  }
}
