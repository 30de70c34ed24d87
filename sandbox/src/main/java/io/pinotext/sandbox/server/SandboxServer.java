package io.pinotext.sandbox.server;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.apache.helix.HelixManager;
import org.apache.helix.HelixManagerFactory;
import org.apache.helix.InstanceType;
import org.apache.helix.model.InstanceConfig;
import org.apache.helix.model.Message;
import org.apache.pinot.common.config.DefaultClusterConfigChangeHandler;
import org.apache.pinot.common.config.TlsConfig;
import org.apache.pinot.common.metrics.ServerMetrics;
import org.apache.pinot.common.utils.ServiceStartableUtils;
import org.apache.pinot.common.utils.ServiceStatus;
import org.apache.pinot.common.utils.fetcher.SegmentFetcherFactory;
import org.apache.pinot.common.utils.helix.HelixHelper;
import org.apache.pinot.common.utils.tls.TlsUtils;
import org.apache.pinot.core.data.manager.realtime.RealtimeConsumptionRateManager;
import org.apache.pinot.core.data.manager.realtime.SegmentBuildTimeLeaseExtender;
import org.apache.pinot.segment.local.realtime.impl.invertedindex.RealtimeLuceneIndexRefreshManager;
import org.apache.pinot.segment.local.realtime.impl.invertedindex.RealtimeLuceneTextIndexSearcherPool;
import org.apache.pinot.server.realtime.ControllerLeaderLocator;
import org.apache.pinot.server.realtime.ServerSegmentCompletionProtocolHandler;
import org.apache.pinot.spi.crypt.PinotCrypterFactory;
import org.apache.pinot.spi.env.PinotConfiguration;
import org.apache.pinot.spi.filesystem.PinotFSFactory;
import org.apache.pinot.spi.metrics.PinotMetricUtils;
import org.apache.pinot.spi.services.ServiceRole;
import org.apache.pinot.spi.services.ServiceStartable;
import org.apache.pinot.spi.utils.CommonConstants.Helix;
import org.apache.pinot.spi.utils.ConsumingSegmentConsistencyModeListener;
import org.apache.pinot.spi.utils.builder.TableNameBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for the pinot-server module: a Helix participant around Pinot's own table data
 * managers, consumers and query executor. It reads the stock server's configuration keys.
 */
public final class SandboxServer implements ServiceStartable {
  private static final long LOAD_LIMIT_NANOS = TimeUnit.SECONDS.toNanos(60);

  private PinotConfiguration config = new PinotConfiguration();
  private @Nullable HelixManager joined;

  @Override
  public void init(PinotConfiguration serverConfig) {
    config = serverConfig;
    ServiceStartableUtils.applyClusterConfig(config, zookeeper(), cluster(), ServiceRole.SERVER);
  }

  @Override
  public ServiceRole getServiceRole() {
    return ServiceRole.SERVER;
  }

  @Override
  public String getInstanceId() {
    return config.getProperty("pinot.server.instance.id");
  }

  @Override
  public PinotConfiguration getConfig() {
    return config;
  }

  @Override
  public void start() throws Exception {
    HelixManager helix =
        HelixManagerFactory.getZKHelixManager(
            cluster(), getInstanceId(), InstanceType.PARTICIPANT, zookeeper());
    joined = helix;
    prepareSingletons(helix);
    Tables tables = new Tables(config.subset("pinot.server.instance"), helix);
    helix
        .getStateMachineEngine()
        .registerStateModelFactory("SegmentOnlineOfflineStateModel", SegmentStates.factory(tables));
    helix
        .getMessagingService()
        .registerMessageHandlerFactory(
            Message.MessageType.USER_DEFINE_MSG.name(), new ControllerMessages(tables));
    helix.connect();
    publish(helix, false);
    DefaultClusterConfigChangeHandler clusterConfig = new DefaultClusterConfigChangeHandler();
    clusterConfig.registerClusterConfigChangeListener(
        ConsumingSegmentConsistencyModeListener.getInstance());
    helix.addClusterfigChangeListener(clusterConfig);
    new AdminApi(tables).listen(adminPort());
    QueryPorts.open(config, tables);
    awaitAssignedSegments(helix);
    tables.start();
    RealtimeConsumptionRateManager.getInstance().enablePartitionRateLimiter();
    publish(helix, true);
  }

  @Override
  public void stop() {
    HelixManager helix = Objects.requireNonNull(joined);
    publish(helix, false);
    helix.disconnect();
  }

  /** The process-wide state that Pinot's data managers expect their host to have set up. */
  private void prepareSingletons(HelixManager helix) throws Exception {
    ServerMetrics metrics =
        new ServerMetrics(
            PinotMetricUtils.getPinotMetricsRegistry(config.subset("pinot.server.metrics")));
    metrics.initializeGlobalMeters();
    ServerMetrics.register(metrics);
    TlsConfig tls = TlsUtils.extractTlsConfig(config, "pinot.server.tls");
    if (tls.getTrustStorePath() != null) {
      TlsUtils.installDefaultSSLSocketFactory(tls);
    }
    PinotFSFactory.init(config.subset("pinot.server.storage.factory"));
    SegmentFetcherFactory.init(config.subset("pinot.server.segment.fetcher"));
    PinotCrypterFactory.init(config.subset("pinot.server.crypter"));
    ControllerLeaderLocator.create(helix);
    ServerSegmentCompletionProtocolHandler.init(config.subset("pinot.server.segment.uploader"));
    SegmentBuildTimeLeaseExtender.initExecutor();
    RealtimeLuceneTextIndexSearcherPool.init(2);
    RealtimeLuceneIndexRefreshManager.init(1, 10);
  }

  /** Tells the cluster this server's ports, and whether brokers may send it queries. */
  private void publish(HelixManager helix, boolean serving) {
    InstanceConfig instance = HelixHelper.getInstanceConfig(helix, getInstanceId());
    instance.setHostName(config.getProperty("pinot.server.netty.host"));
    instance.setPort(config.getProperty("pinot.server.netty.port"));
    instance
        .getRecord()
        .getSimpleFields()
        .putAll(
            Map.of(
                Helix.Instance.ADMIN_PORT_KEY, Integer.toString(adminPort()),
                Helix.Instance.GRPC_PORT_KEY, config.getProperty("pinot.server.grpc.port"),
                Helix.IS_SHUTDOWN_IN_PROGRESS, Boolean.toString(!serving)));
    HelixHelper.updateInstanceConfig(helix, instance);
  }

  private void awaitAssignedSegments(HelixManager helix) throws InterruptedException {
    List<String> assigned =
        helix.getClusterManagmentTool().getResourcesInCluster(cluster()).stream()
            .filter(TableNameBuilder::isTableResource)
            .filter(
                table ->
                    HelixHelper.getTableIdealState(helix, table)
                        .getRecord()
                        .getMapFields()
                        .values()
                        .stream()
                        .anyMatch(replicas -> replicas.containsKey(getInstanceId())))
            .toList();
    var loaded =
        new ServiceStatus.IdealStateAndExternalViewMatchServiceStatusCallback(
            helix, cluster(), getInstanceId(), assigned, 100);
    var current =
        new ServiceStatus.IdealStateAndCurrentStateMatchServiceStatusCallback(
            helix, cluster(), getInstanceId(), assigned, 100);
    // The external view alone could still show the replicas of a killed run.
    var both = new ServiceStatus.MultipleCallbackServiceStatusCallback(List.of(current, loaded));
    long start = System.nanoTime();
    while (both.getServiceStatus() != ServiceStatus.Status.GOOD
        && System.nanoTime() - start < LOAD_LIMIT_NANOS) {
      Thread.sleep(100);
    }
  }

  private int adminPort() {
    return Integer.parseInt(config.getProperty("pinot.server.adminapi.access.protocols.http.port"));
  }

  private String cluster() {
    return config.getProperty("pinot.cluster.name");
  }

  private String zookeeper() {
    return config.getProperty("pinot.zk.server");
  }
}
