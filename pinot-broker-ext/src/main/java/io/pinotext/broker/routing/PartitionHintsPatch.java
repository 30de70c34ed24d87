package io.pinotext.broker.routing;

import io.pinotext.spi.patch.Feature;
import io.pinotext.spi.patch.Patch;
import net.bytebuddy.asm.Advice;
import org.apache.pinot.broker.requesthandler.MultiStageBrokerRequestHandler;
import org.apache.pinot.sql.parsers.SqlNodeAndOptions;

/** Drops the hints that count on partitions whose column has changed type. */
@Patch(
    feature = Feature.SCHEMA_RESOLUTION,
    type = MultiStageBrokerRequestHandler.class,
    method = "handleRequest")
final class PartitionHintsPatch {
  @Advice.OnMethodEnter
  static void enter(@Advice.Argument(1) String sql, @Advice.Argument(2) SqlNodeAndOptions query) {
    PartitionedPlans.dropHints(sql, query.getSqlNode());
  }
}
