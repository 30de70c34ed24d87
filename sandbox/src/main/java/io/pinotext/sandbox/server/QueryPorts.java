package io.pinotext.sandbox.server;

import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.atomic.LongAccumulator;
import org.apache.pinot.common.config.GrpcConfig;
import org.apache.pinot.common.function.FunctionRegistry;
import org.apache.pinot.common.metrics.ServerMetrics;
import org.apache.pinot.core.query.executor.QueryExecutor;
import org.apache.pinot.core.query.executor.ServerQueryExecutorV1Impl;
import org.apache.pinot.core.query.logger.ServerQueryLogger;
import org.apache.pinot.core.query.scheduler.QueryScheduler;
import org.apache.pinot.core.query.scheduler.QuerySchedulerFactory;
import org.apache.pinot.core.transport.ChannelHandlerFactory;
import org.apache.pinot.core.transport.grpc.GrpcQueryServer;
import org.apache.pinot.server.access.AccessControl;
import org.apache.pinot.server.access.AllowAllAccessFactory;
import org.apache.pinot.spi.accounting.ThreadAccountant;
import org.apache.pinot.spi.accounting.ThreadAccountantUtils;
import org.apache.pinot.spi.accounting.WorkloadBudgetManager;
import org.apache.pinot.spi.env.PinotConfiguration;

/**
 * Serves brokers over Netty and gRPC. The handlers are Pinot's; the sockets are ours, because
 * Pinot's would listen on every interface.
 */
final class QueryPorts {
  private static final double LOGGED_QUERIES_A_SECOND = 100;

  private QueryPorts() {}

  @SuppressWarnings("NullAway") // Pinot takes null for "no TLS", without marking it.
  static void open(PinotConfiguration config, Tables tables) throws Exception {
    String instance = tables.getInstanceId();
    PinotConfiguration scheduling = config.subset("pinot.query.scheduler");
    WorkloadBudgetManager.set(new WorkloadBudgetManager(scheduling));
    ServerQueryLogger.init(LOGGED_QUERIES_A_SECOND, 1, ServerMetrics.get());
    FunctionRegistry.init();
    QueryExecutor executor = new ServerQueryExecutorV1Impl();
    executor.init(config.subset("pinot.server.query.executor"), tables, ServerMetrics.get());
    executor.start();
    ThreadAccountant accountant = ThreadAccountantUtils.getNoOpAccountant();
    QueryScheduler scheduler =
        QuerySchedulerFactory.create(
            scheduling, instance, executor, accountant, new LongAccumulator(Long::max, 0));
    scheduler.start();
    AccessControl everyone = new AllowAllAccessFactory().create();

    openNetty(
        loopback(config, "pinot.server.netty.port"),
        ChannelHandlerFactory.getInstanceRequestHandler(
            instance, config, scheduler, everyone, accountant));
    GrpcConfig grpc = GrpcConfig.buildGrpcQueryConfig(config);
    NettyServerBuilder.forAddress(loopback(config, "pinot.server.grpc.port"))
        .addService(new GrpcQueryServer(instance, 0, grpc, null, executor, everyone, accountant))
        .build()
        .start();
  }

  private static void openNetty(InetSocketAddress address, ChannelHandler requests)
      throws InterruptedException {
    new ServerBootstrap()
        .group(new NioEventLoopGroup(2))
        .channel(NioServerSocketChannel.class)
        .childHandler(
            new ChannelInitializer<SocketChannel>() {
              @Override
              protected void initChannel(SocketChannel channel) {
                channel
                    .pipeline()
                    .addLast(
                        ChannelHandlerFactory.getLengthFieldBasedFrameDecoder(),
                        ChannelHandlerFactory.getLengthFieldPrepender(),
                        requests);
              }
            })
        .bind(address)
        .sync();
  }

  private static InetSocketAddress loopback(PinotConfiguration config, String portKey) {
    return new InetSocketAddress(
        InetAddress.getLoopbackAddress(), Integer.parseInt(config.getProperty(portKey)));
  }
}
