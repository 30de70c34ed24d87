package io.pinotext.core.resolution;

import io.pinotext.segment.resolution.ConvertedColumn;
import io.pinotext.segment.resolution.Segments;
import java.util.List;
import java.util.concurrent.ExecutorService;
import org.apache.pinot.common.request.context.OrderByExpressionContext;
import org.apache.pinot.core.common.Operator;
import org.apache.pinot.core.operator.combine.BaseCombineOperator;
import org.apache.pinot.core.operator.combine.MinMaxValueBasedSelectionOrderByCombineOperator;
import org.apache.pinot.core.operator.combine.SelectionOrderByCombineOperator;
import org.apache.pinot.core.query.request.context.QueryContext;
import org.apache.pinot.segment.spi.datasource.DataSourceMetadata;

/**
 * For ORDER BY, Pinot visits segments in the order of their bounds, and fails if a later one yields
 * only nulls. A converted column may have no bounds, so that order, and with it the failure, could
 * differ from a rebuilt table's. Such a query visits every segment instead.
 */
public final class OrderedSelections {
  private OrderedSelections() {}

  public static BaseCombineOperator<?> combiner(
      BaseCombineOperator<?> planned, QueryContext query, ExecutorService executor) {
    List<OrderByExpressionContext> order = query.getOrderByExpressions();
    if (order == null
        || !query.isNullHandlingEnabled()
        || !(planned instanceof MinMaxValueBasedSelectionOrderByCombineOperator)) {
      return planned;
    }
    String name = order.get(0).getExpression().getIdentifier();
    for (Operator<?> operator : planned.getChildOperators()) {
      ConvertedColumn column =
          Segments.converted(operator.getIndexSegment(), name, query.getSchema());
      DataSourceMetadata metadata = column == null ? null : column.getDataSourceMetadata();
      if (metadata != null && (metadata.getMinValue() == null || metadata.getMaxValue() == null)) {
        return new SelectionOrderByCombineOperator(planned.getChildOperators(), query, executor);
      }
    }
    return planned;
  }
}
