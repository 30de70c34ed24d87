package io.pinotext.core.resolution;

import io.pinotext.spi.patch.Feature;
import io.pinotext.spi.patch.Patch;
import net.bytebuddy.asm.Advice;
import org.apache.pinot.common.request.context.FilterContext;
import org.apache.pinot.core.query.aggregation.function.AggregationFunction;
import org.apache.pinot.core.query.request.context.QueryContext;
import org.apache.pinot.core.startree.StarTreeUtils;
import org.apache.pinot.segment.spi.IndexSegment;
import org.jspecify.annotations.Nullable;

/** Lets a query use only the star-trees that still hold under the table's types. */
@Patch(
    feature = Feature.SCHEMA_RESOLUTION,
    type = StarTreeUtils.class,
    method = "createStarTreeBasedProjectOperator")
final class StarTreePatch {
  private StarTreePatch() {}

  @Advice.OnMethodEnter
  @SuppressWarnings("UnusedVariable") // Assigning the parameter replaces the method's argument.
  static void enter(
      @Advice.Argument(value = 0, readOnly = false) IndexSegment segment,
      @Advice.Argument(1) QueryContext query,
      @Advice.Argument(2) AggregationFunction<?, ?>[] functions,
      @Advice.Argument(3) @Nullable FilterContext filter) {
    segment = StarTrees.source(segment, query, functions, filter);
  }
}
