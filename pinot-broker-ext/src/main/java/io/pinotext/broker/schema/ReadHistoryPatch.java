package io.pinotext.broker.schema;

import io.pinotext.spi.patch.Feature;
import io.pinotext.spi.patch.Patch;
import net.bytebuddy.asm.Advice;
import org.apache.pinot.broker.broker.helix.BaseBrokerStarter;

/** Finds the broker's way to ZooKeeper. It connects before it loads any schema. */
@Patch(feature = Feature.SCHEMA_RESOLUTION, type = BaseBrokerStarter.class, method = "start")
final class ReadHistoryPatch {
  @Advice.OnMethodEnter
  static void enter(@Advice.This BaseBrokerStarter broker) {
    TableSchemas.readHistoryThrough(broker);
  }
}
