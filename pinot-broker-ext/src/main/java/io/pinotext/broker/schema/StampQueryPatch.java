package io.pinotext.broker.schema;

import io.pinotext.spi.patch.Feature;
import io.pinotext.spi.patch.Patch;
import net.bytebuddy.asm.Advice;
import org.apache.pinot.common.request.PinotQuery;
import org.apache.pinot.core.query.optimizer.QueryOptimizer;
import org.apache.pinot.spi.data.Schema;

/** Puts the schema's fingerprint in each query. Every overload takes the schema last. */
@Patch(feature = Feature.SCHEMA_RESOLUTION, type = QueryOptimizer.class, method = "optimize")
final class StampQueryPatch {
  @Advice.OnMethodEnter
  static void enter(@Advice.Argument(0) PinotQuery query, @Advice.AllArguments Object[] arguments) {
    TableSchemas.stamp(query, (Schema) arguments[arguments.length - 1]);
  }
}
