package io.pinotext.core.resolution;

import io.pinotext.core.filter.NullAwareFilter;
import io.pinotext.spi.patch.Feature;
import io.pinotext.spi.patch.Patch;
import net.bytebuddy.asm.Advice;
import org.apache.pinot.core.operator.filter.BaseFilterOperator;
import org.apache.pinot.core.operator.filter.FilterOperatorUtils;
import org.apache.pinot.core.operator.filter.predicate.PredicateEvaluator;
import org.apache.pinot.core.query.request.context.QueryContext;
import org.apache.pinot.segment.spi.datasource.DataSource;

/** Filters a converted column as stored where that is quicker, and keeps nulls out of a count. */
@Patch(
    feature = Feature.SCHEMA_RESOLUTION,
    type = FilterOperatorUtils.class,
    method = "getLeafFilterOperator",
    parameters = {QueryContext.class, PredicateEvaluator.class, DataSource.class, int.class})
final class ConvertedFilterPatch {
  private ConvertedFilterPatch() {}

  @Advice.OnMethodExit
  static void exit(
      @Advice.Argument(0) QueryContext query,
      @Advice.Argument(1) PredicateEvaluator predicate,
      @Advice.Argument(2) DataSource column,
      @Advice.Argument(3) int numDocs,
      @Advice.Return(readOnly = false) BaseFilterOperator filter) {
    filter = StoredFilters.filter(filter, query, predicate, column, numDocs);
    filter = NullAwareFilter.ifConverted(filter, query, predicate, column, numDocs);
  }
}
