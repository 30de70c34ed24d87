package io.pinotext.core.resolution;

import static java.util.Objects.requireNonNull;
import static org.apache.pinot.segment.spi.AggregationFunctionType.DISTINCTAVG;
import static org.apache.pinot.segment.spi.AggregationFunctionType.DISTINCTCOUNT;
import static org.apache.pinot.segment.spi.AggregationFunctionType.DISTINCTSUM;
import static org.apache.pinot.segment.spi.AggregationFunctionType.MODE;

import io.pinotext.segment.proxy.Proxies;
import io.pinotext.spi.widening.DecimalStandIns;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.tuple.Pair;
import org.apache.pinot.common.request.context.ExpressionContext;
import org.apache.pinot.common.request.context.FunctionContext;
import org.apache.pinot.common.request.context.LiteralContext;
import org.apache.pinot.core.common.BlockValSet;
import org.apache.pinot.core.query.aggregation.function.AggregationFunction;
import org.apache.pinot.core.query.request.context.QueryContext;
import org.apache.pinot.segment.spi.AggregationFunctionType;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.exception.QueryErrorCode;
import org.apache.pinot.spi.exception.QueryException;

/**
 * Keeps the aggregations that hold values working on a column that has become BIG_DECIMAL, by
 * feeding them {@link DecimalStandIns}. Every server does so for every such column, as the broker
 * must get states of one kind.
 */
public final class DecimalAggregations implements InvocationHandler {
  private static final Set<AggregationFunctionType> HOLD_VALUES =
      EnumSet.of(DISTINCTCOUNT, DISTINCTSUM, DISTINCTAVG, MODE);

  private final AggregationFunction<?, ?> function;
  private final ExpressionContext column;

  /** The column again, in a form that keeps Pinot from answering out of its dictionary. */
  private final ExpressionContext input;

  private DecimalAggregations(AggregationFunction<?, ?> function) {
    this.function = function;
    column = function.getInputExpressions().get(0);
    ExpressionContext type =
        ExpressionContext.forLiteral(new LiteralContext(DataType.STRING, "BIG_DECIMAL"));
    input =
        ExpressionContext.forFunction(
            new FunctionContext(FunctionContext.Type.TRANSFORM, "cast", List.of(column, type)));
  }

  static void adapt(QueryContext query, Schema schema) {
    AggregationFunction<?, ?>[] functions = query.getAggregationFunctions();
    for (int i = 0; functions != null && i < functions.length; i++) {
      if (takesStandIns(functions[i], schema)) {
        functions[i] = Proxies.of(AggregationFunction.class, new DecimalAggregations(functions[i]));
        var filtered = requireNonNull(query.getFilteredAggregationFunctions());
        filtered.set(i, Pair.of(functions[i], filtered.get(i).getRight()));
      }
    }
  }

  public static boolean takesStandIns(AggregationFunction<?, ?> function, Schema schema) {
    String name =
        HOLD_VALUES.contains(function.getType())
            ? function.getInputExpressions().get(0).getIdentifier()
            : null;
    FieldSpec column = name == null ? null : schema.getFieldSpecFor(name);
    return column != null && column.getDataType() == DataType.BIG_DECIMAL;
  }

  @Override
  public Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
    if (method.getName().equals("getInputExpressions")) {
      return List.of(input);
    }
    // These take the block's length first, and its values last.
    if (method.getName().startsWith("aggregate")) {
      int last = arguments.length - 1;
      Object decimals = requireNonNull(((Map<?, ?>) arguments[last]).get(input));
      arguments[last] = Map.of(column, standIns((BlockValSet) decimals, (Integer) arguments[0]));
    }
    return Proxies.forward(function, method, arguments);
  }

  private BlockValSet standIns(BlockValSet block, int length) {
    BigDecimal[] decimals = block.getBigDecimalValuesSV();
    return Proxies.of(
        BlockValSet.class,
        (proxy, method, arguments) -> {
          switch (method.getName()) {
            case "getValueType":
              return function.getType() == DISTINCTCOUNT ? DataType.STRING : DataType.DOUBLE;
            case "getDictionary":
              return null;
            case "getStringValuesSV":
              return Arrays.stream(decimals, 0, length)
                  .map(DecimalStandIns::textOf)
                  .toArray(String[]::new);
            case "getDoubleValuesSV":
              return Arrays.stream(decimals, 0, length).mapToDouble(this::doubleOf).toArray();
            default:
              return Proxies.forward(block, method, arguments);
          }
        });
  }

  private double doubleOf(BigDecimal value) {
    double standIn = DecimalStandIns.doubleOf(value);
    if (Double.isNaN(standIn)) {
      throw new QueryException(
          QueryErrorCode.QUERY_EXECUTION,
          function.getType()
              + " works in DOUBLE, and BIG_DECIMAL column '"
              + column
              + "' has a value with more digits than that holds. To round it, cast the column.");
    }
    return standIn;
  }
}
