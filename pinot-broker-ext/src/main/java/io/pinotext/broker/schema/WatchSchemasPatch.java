package io.pinotext.broker.schema;

import io.pinotext.spi.patch.Feature;
import io.pinotext.spi.patch.Patch;
import net.bytebuddy.asm.Advice;
import org.apache.pinot.broker.requesthandler.BaseBrokerRequestHandler;
import org.apache.pinot.spi.config.provider.PinotConfigProvider;

/** Finds the broker's table cache. Its own type is a class in Pinot 1.4 and an interface later. */
@Patch(
    feature = Feature.SCHEMA_RESOLUTION,
    type = BaseBrokerRequestHandler.class,
    method = Patch.CONSTRUCTOR)
final class WatchSchemasPatch {
  @Advice.OnMethodExit
  static void exit(@Advice.FieldValue("_tableCache") PinotConfigProvider tableCache) {
    TableSchemas.watch(tableCache);
  }
}
