package io.pinotext.sandbox.launch;

import java.io.File;
import java.io.Writer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import kafka.tools.StorageTool;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;
import org.apache.zookeeper.server.ServerCnxnFactory;
import org.apache.zookeeper.server.ZooKeeperServer;

/** Runs ZooKeeper and a one-node KRaft Kafka, with their data in the working directory. */
public final class ServicesLauncher {
  private static final int TICK_MILLIS = 2000;
  private static final int UNLIMITED_CONNECTIONS = 0;

  private ServicesLauncher() {}

  public static void main(String[] args) {
    Child.run(args, ServicesLauncher::start, Map.of());
  }

  private static void start(Properties config) throws Exception {
    // The data dies with the sandbox, so no write need wait for the disk.
    System.setProperty("zookeeper.forceSync", "no");
    System.setProperty("zookeeper.preAllocSize", "1024");
    File data = new File("zookeeper");
    int port = Integer.parseInt(config.getProperty("zookeeper.port"));
    ServerCnxnFactory.createFactory(
            new InetSocketAddress(InetAddress.getLoopbackAddress(), port), UNLIMITED_CONNECTIONS)
        .startup(new ZooKeeperServer(data, data, TICK_MILLIS));
    if (config.containsKey("kafka.address")) {
      startKafka(config.getProperty("kafka.address"), config.getProperty("kafka.quorum.address"));
    }
  }

  private static void startKafka(String address, String quorum) throws Exception {
    Properties kafka = new Properties();
    kafka.put("process.roles", "broker,controller");
    kafka.put("node.id", "1");
    kafka.put("listeners", "PLAINTEXT://" + address + ",CONTROLLER://" + quorum);
    kafka.put("advertised.listeners", "PLAINTEXT://" + address);
    kafka.put("controller.listener.names", "CONTROLLER");
    kafka.put("controller.quorum.voters", "1@" + quorum);
    kafka.put("log.dirs", Path.of("kafka").toAbsolutePath().toString());
    kafka.put("log.cleaner.enable", "false");
    kafka.put("offsets.topic.replication.factor", "1");
    kafka.put("offsets.topic.num.partitions", "1");
    kafka.put("transaction.state.log.replication.factor", "1");
    kafka.put("transaction.state.log.min.isr", "1");
    Path file = Path.of("kafka.properties");
    try (Writer out = Files.newBufferedWriter(file)) {
      kafka.store(out, null);
    }
    String[] format = {"format", "--config=" + file, "--cluster-id=" + Uuid.randomUuid()};
    if (StorageTool.execute(format, System.out) != 0) {
      throw new IllegalStateException("Could not format Kafka's storage");
    }
    new KafkaRaftServer(KafkaConfig.fromProps(kafka, false), Time.SYSTEM).startup();
  }
}
