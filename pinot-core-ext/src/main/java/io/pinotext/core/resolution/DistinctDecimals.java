package io.pinotext.core.resolution;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.apache.commons.lang3.tuple.Pair;
import org.apache.pinot.common.request.context.ExpressionContext;
import org.apache.pinot.common.request.context.FunctionContext;
import org.apache.pinot.common.request.context.LiteralContext;
import org.apache.pinot.core.query.aggregation.function.AggregationFunction;
import org.apache.pinot.core.query.aggregation.function.DistinctCountAggregationFunction;
import org.apache.pinot.core.query.request.context.QueryContext;
import org.apache.pinot.segment.spi.AggregationFunctionType;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.data.Schema;

/**
 * Keeps DISTINCTCOUNT working on a column that has become BIG_DECIMAL, for which Pinot has no
 * distinct set. Without trailing zeros a decimal has one spelling, so its text is counted instead.
 * Every server does so for every such column, as the broker must get sets of one kind.
 */
final class DistinctDecimals {
  private DistinctDecimals() {}

  static void countAsText(QueryContext query, Schema schema) {
    AggregationFunction<?, ?>[] functions = query.getAggregationFunctions();
    for (int i = 0; functions != null && i < functions.length; i++) {
      if (functions[i].getType() == AggregationFunctionType.DISTINCTCOUNT
          && isPlainDecimal(functions[i].getInputExpressions().get(0), schema)) {
        functions[i] = overText(functions[i].getInputExpressions().get(0), query);
        var filtered = requireNonNull(query.getFilteredAggregationFunctions());
        filtered.set(i, Pair.of(functions[i], filtered.get(i).getRight()));
      }
    }
  }

  private static boolean isPlainDecimal(ExpressionContext input, Schema schema) {
    String name = input.getIdentifier();
    FieldSpec column = name == null ? null : schema.getFieldSpecFor(name);
    return column != null
        && column.getDataType() == DataType.BIG_DECIMAL
        && !column.isAllowTrailingZeros();
  }

  private static AggregationFunction<?, ?> overText(ExpressionContext column, QueryContext query) {
    ExpressionContext type =
        ExpressionContext.forLiteral(new LiteralContext(DataType.STRING, "STRING"));
    FunctionContext cast =
        new FunctionContext(FunctionContext.Type.TRANSFORM, "cast", List.of(column, type));
    return new DistinctCountAggregationFunction(
        List.of(ExpressionContext.forFunction(cast)), query.isNullHandlingEnabled());
  }
}
