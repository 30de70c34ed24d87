package io.pinotext.sandbox;

import static io.pinotext.sandbox.SandboxException.attempt;

import java.net.http.HttpClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/**
 * A Pinot cluster on this machine: ZooKeeper, Kafka, a controller, a broker and two servers. Its
 * processes end when it is closed, or when this JVM ends in any way.
 */
public final class Sandbox implements AutoCloseable {
  /** Opens {@link #trustStore}. */
  public static final String STORE_PASSWORD = "sandbox";

  private final Topology topology;
  private final ClusterSettings cluster;
  private final Launcher launcher;
  private final boolean temporary;
  private final HttpClient http;
  private final Map<Role, Node> nodes = new EnumMap<>(Role.class);
  private final List<ChildJvm> services = new CopyOnWriteArrayList<>();
  private volatile boolean closed;

  Sandbox(
      Installation installation,
      Topology topology,
      ClusterSettings cluster,
      Map<Role, RoleSettings> roles,
      boolean temporary) {
    this.topology = topology;
    this.cluster = cluster;
    this.temporary = temporary;
    launcher = new Launcher(installation, topology, cluster);
    HttpClient.Builder client = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1);
    if (cluster.tls()) {
      client.sslContext(attempt("make a certificate", new Certificate(directory())::generate));
    }
    http = client.build();
    for (Role role : Role.values()) {
      String status = "http://" + Topology.HOST + ":" + topology.port(role, "status");
      RoleSettings settings = roles.getOrDefault(role, RoleSettings.DEFAULT);
      nodes.put(role, new Node(role, launcher, settings, new Rest(http, status, null)));
    }
  }

  public static SandboxBuilder builder() {
    return new SandboxBuilder();
  }

  public Node node(Role role) {
    return Objects.requireNonNull(nodes.get(role));
  }

  /** Stops these roles, then starts them side by side. */
  public void restart(Role... roles) {
    Stream.of(roles).parallel().map(this::node).forEach(Node::stop);
    ChildJvm.awaitReady(Stream.of(roles).map(this::node).map(Node::launch).toList());
  }

  public ControllerClient controller() {
    ClusterSettings.Login login = cluster.login();
    Rest rest = new Rest(http, node(Role.CONTROLLER).url(), login == null ? null : login.header());
    return new ControllerClient(rest, broker(), topology);
  }

  public BrokerClient broker() {
    return new BrokerClient(new Rest(http, node(Role.BROKER).url(), null));
  }

  public ServerClient server(Role role) {
    return new ServerClient(new Rest(http, node(role).url(), null), topology.indexDirectory(role));
  }

  public KafkaClient kafka() {
    return new KafkaClient(kafkaAddress());
  }

  /** Holds every role's data, configuration and log. */
  public Path directory() {
    return topology.directory();
  }

  /** Pinot finds {@code oss://bucket/key}, and the same in s3 and gs, at bucket/key in here. */
  public Path objectStore() {
    return topology.objectStore();
  }

  /** Under TLS, the controller's certificate as PEM. */
  public Path certificate() {
    return new Certificate(directory()).pem();
  }

  /** Under TLS, a PKCS12 store that trusts the controller. */
  public Path trustStore() {
    return new Certificate(directory()).trustStore();
  }

  /** Builds a segment with Pinot's row builder, and returns its {@code .tar.gz}. */
  public Path buildSegment(
      String schemaJson, String tableJson, String name, List<? extends Map<String, ?>> rows) {
    return attempt(
        "build segment " + name,
        () -> {
          Path folder = Files.createTempDirectory(directory(), "segment");
          return SegmentArchive.build(folder, schemaJson, tableJson, name, rows);
        });
  }

  /** Kills every process, and deletes the folder unless the caller named it. */
  @Override
  public synchronized void close() {
    closed = true;
    children().forEach(ChildJvm::kill);
    if (temporary) {
      FileUtils.deleteQuietly(directory().toFile());
    }
  }

  void boot() {
    // First, so that Ctrl-C during the long start deletes a temporary folder too.
    Runtime.getRuntime().addShutdownHook(new Thread(this::close, "sandbox-shutdown"));
    attempt("create the object store", () -> Files.createDirectories(objectStore()));
    services.add(launcher.startServices());
    nodes.values().forEach(Node::launch);
    ChildJvm.awaitReady(children());
    for (Role server : Role.SERVERS) {
      String tags =
          "DefaultTenant_OFFLINE,DefaultTenant_REALTIME,%1$s_OFFLINE,%1$s_REALTIME"
              .formatted(server.tenant());
      controller()
          .put("/instances/" + node(server).instanceId() + "/updateTags?tags=" + tags, "")
          .ok();
    }
  }

  String kafkaAddress() {
    if (!cluster.kafka()) {
      throw new IllegalStateException("This sandbox was started without Kafka");
    }
    return topology.address("kafka");
  }

  /** Throws if a process has ended, unless that was by {@link #close}. */
  synchronized void requireAlive() {
    if (!closed) {
      children().forEach(ChildJvm::requireAlive);
    }
  }

  private List<ChildJvm> children() {
    List<ChildJvm> children = new ArrayList<>();
    nodes.values().forEach(node -> node.current().forEach(children::add));
    children.addAll(services);
    return children;
  }
}
