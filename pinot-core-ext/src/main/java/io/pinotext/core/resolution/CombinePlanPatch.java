package io.pinotext.core.resolution;

import io.pinotext.spi.patch.Feature;
import io.pinotext.spi.patch.Patch;
import java.util.concurrent.ExecutorService;
import net.bytebuddy.asm.Advice;
import org.apache.pinot.core.operator.combine.BaseCombineOperator;
import org.apache.pinot.core.plan.CombinePlanNode;
import org.apache.pinot.core.query.request.context.QueryContext;

/** Orders by a converted column with nulls without relying on bounds that it may not have. */
@Patch(feature = Feature.SCHEMA_RESOLUTION, type = CombinePlanNode.class, method = "run")
final class CombinePlanPatch {
  private CombinePlanPatch() {}

  @Advice.OnMethodExit
  @SuppressWarnings("UnusedVariable") // Assigning the parameter sets the method's result.
  static void exit(
      @Advice.Return(readOnly = false) BaseCombineOperator<?> combiner,
      @Advice.FieldValue("_queryContext") QueryContext query,
      @Advice.FieldValue("_executorService") ExecutorService executor) {
    combiner = OrderedSelections.combiner(combiner, query, executor);
  }
}
