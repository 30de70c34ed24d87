package io.pinotext.sandbox.launch;

import java.lang.management.ManagementFactory;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import org.apache.commons.lang3.function.Failable;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.helix.zookeeper.impl.client.ZkClient;
import org.apache.pinot.spi.env.PinotConfiguration;
import org.apache.pinot.spi.metrics.PinotMetric;
import org.apache.pinot.spi.metrics.PinotMetricUtils;
import org.apache.pinot.spi.plugin.PluginManager;
import org.apache.pinot.spi.services.ServiceStartable;
import org.apache.pinot.spi.utils.JsonUtils;

/**
 * Runs one Pinot role. This package also runs on a user's own Pinot, relocated or not, so it links
 * to neither Jackson nor Guava.
 */
public final class RoleLauncher {
  private RoleLauncher() {}

  public static void main(String[] args) {
    Child.run(
        args,
        RoleLauncher::start,
        Map.of(
            "/metrics", () -> Failable.call(RoleLauncher::metrics), "/heap", RoleLauncher::heap));
  }

  private static void start(Properties properties) throws Exception {
    PluginManager.get().init();
    ServiceStartable starter =
        Class.forName(properties.getProperty("sandbox.starter"))
            .asSubclass(ServiceStartable.class)
            .getConstructor()
            .newInstance();
    Map<String, Object> config = new HashMap<>();
    properties.forEach((key, value) -> config.put((String) key, value));
    awaitCluster(properties);
    starter.init(new PinotConfiguration(config));
    starter.start();
    Runtime.getRuntime().addShutdownHook(new Thread(starter::stop));
  }

  /** All roles start at once, but the others can join only what the controller has set up. */
  private static void awaitCluster(Properties config) throws InterruptedException {
    String cluster = "/" + config.getProperty("pinot.cluster.name");
    String instance = config.getProperty("sandbox.instance");
    ZkClient zookeeper =
        new ZkClient.Builder().setZkServer(config.getProperty("pinot.zk.server")).build();
    try {
      // What a killed run left would make Helix sit out that run's session.
      zookeeper.delete(cluster + "/LIVEINSTANCES/" + instance);
      if (instance.startsWith("Controller_")) {
        zookeeper.delete(cluster + "/CONTROLLER/LEADER");
        return;
      }
      while (zookeeper.countChildren(cluster + "/INSTANCES") == 0) {
        Thread.sleep(50);
      }
    } finally {
      zookeeper.close();
    }
  }

  private static String metrics() throws Exception {
    Map<String, Object> values = new TreeMap<>();
    for (var entry : PinotMetricUtils.getPinotMetricsRegistry().allMetrics().entrySet()) {
      PinotMetric wrapper = entry.getValue();
      // Metrics plugins hand out their library's objects, which share no interface.
      Object metric = wrapper.getMetric();
      for (String getter : new String[] {"count", "value"}) {
        Method method = MethodUtils.getAccessibleMethod(metric.getClass(), getter);
        if (method != null && method.invoke(metric) instanceof Number number) {
          values.put(entry.getKey().toString(), number.longValue());
        }
      }
    }
    return JsonUtils.objectToString(values);
  }

  private static String heap() {
    System.gc();
    return Long.toString(ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed());
  }
}
