package io.pinotext.core.resolution;

import io.pinotext.spi.patch.Feature;
import io.pinotext.spi.patch.Patch;
import net.bytebuddy.asm.Advice;
import org.apache.pinot.common.request.context.predicate.Predicate;
import org.apache.pinot.core.operator.filter.predicate.PredicateEvaluator;
import org.apache.pinot.core.operator.filter.predicate.PredicateEvaluatorProvider;
import org.apache.pinot.core.query.request.context.QueryContext;
import org.apache.pinot.segment.spi.datasource.DataSource;
import org.jspecify.annotations.Nullable;

/** Evaluates the predicates on a converted column for which Pinot's own code would not do. */
@Patch(
    feature = Feature.SCHEMA_RESOLUTION,
    type = PredicateEvaluatorProvider.class,
    method = "getPredicateEvaluator",
    parameters = {Predicate.class, DataSource.class, QueryContext.class})
final class PredicatePatch {
  private PredicatePatch() {}

  @Advice.OnMethodEnter(skipOn = Advice.OnNonDefaultValue.class)
  static @Nullable PredicateEvaluator enter(
      @Advice.Argument(0) Predicate predicate,
      @Advice.Argument(1) DataSource column,
      @Advice.Argument(2) QueryContext query) {
    return ConvertedPredicates.evaluator(predicate, column, query);
  }

  @Advice.OnMethodExit
  @SuppressWarnings("UnusedVariable") // Assigning the parameter sets the method's result.
  static void exit(
      @Advice.Enter @Nullable PredicateEvaluator own,
      @Advice.Return(readOnly = false) PredicateEvaluator result) {
    if (own != null) {
      result = own;
    }
  }
}
