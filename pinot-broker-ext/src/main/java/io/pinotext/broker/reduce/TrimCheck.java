package io.pinotext.broker.reduce;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.pinot.common.datatable.DataTable;
import org.apache.pinot.common.request.context.ExpressionContext;
import org.apache.pinot.common.request.context.FunctionContext;
import org.apache.pinot.common.request.context.OrderByExpressionContext;
import org.apache.pinot.core.query.request.context.QueryContext;
import org.jspecify.annotations.Nullable;

/**
 * Checks that a server which kept only its first rows would have kept the same ones in the new
 * types. A response with fewer rows than the limit has dropped none, and can be sorted again.
 */
final class TrimCheck {
  private final QueryContext query;
  private final Layout layout;

  TrimCheck(QueryContext query, Layout layout) {
    this.query = query;
    this.layout = layout;
  }

  /** A final result counts as trimmed, since the broker may neither sort nor merge it again. */
  boolean mayBeTrimmed(DataTable response) {
    if (layout.isSelection()) {
      return query.getOrderByExpressions() != null
          && response.getNumberOfRows() >= (long) query.getOffset() + query.getLimit();
    }
    return !layout.expressions().isEmpty()
        && (response.getNumberOfRows() >= query.getLimit()
            || (query.isServerReturnFinalResult() && !layout.aggregations().isEmpty()));
  }

  /**
   * @param converted the response's converted columns, by name
   * @return whether its rows are still in order
   */
  boolean check(DataTable response, Map<String, ConvertedCells> converted) throws Unmergeable {
    boolean trimmed = mayBeTrimmed(response);
    if (trimmed && !layout.isSelection()) {
      for (ConvertedCells key : converted.values()) {
        if (mayJoinValues(key)) {
          throw new Unmergeable(
              "a server cut its rows short before different values of "
                  + key.conversion()
                  + " became equal");
        }
      }
    }
    ConvertedCells reordered = trimmed || layout.isSelection() ? firstReordered(converted) : null;
    if (reordered != null && trimmed) {
      throw new Unmergeable(
          "a server sorted and cut its rows short in the old order of " + reordered.conversion());
    }
    return reordered == null;
  }

  /** The other half of a group may be among the rows that were dropped. */
  private static boolean mayJoinValues(ConvertedCells key) {
    Conversion change = key.conversion();
    boolean missingJoins = change.movesMissing() && change.keepsOrder();
    return (change.mayRound() || missingJoins)
        && key.holds(
            value ->
                change.rounds(value)
                    || (missingJoins
                        && change.compare(change.apply(value), change.missing()) == 0));
  }

  private @Nullable ConvertedCells firstReordered(Map<String, ConvertedCells> converted) {
    List<OrderByExpressionContext> terms = query.getOrderByExpressions();
    for (OrderByExpressionContext term :
        terms == null ? List.<OrderByExpressionContext>of() : terms) {
      ExpressionContext expression = term.getExpression();
      FunctionContext function = expression.getFunction();
      if (function != null && function.getType() == FunctionContext.Type.AGGREGATION) {
        continue;
      }
      Set<String> columns = new HashSet<>();
      expression.getColumns(columns);
      for (Map.Entry<String, ConvertedCells> column : converted.entrySet()) {
        if (columns.contains(column.getKey())
            && (function != null || mayReorder(column.getValue(), term.isAsc()))) {
          return column.getValue();
        }
      }
    }
    return null;
  }

  private static boolean mayReorder(ConvertedCells column, boolean ascending) {
    Conversion change = column.conversion();
    if (!change.keepsOrder()) {
      return true;
    }
    if (change.mayRound() && column.holds(change::rounds)) {
      return true;
    }
    // Missing values used to sort lowest. Descending, they may be among the rows that were dropped.
    return change.movesMissing()
        && column.holds(
            value ->
                ascending
                    ? value.equals(change.marker())
                    : change.compare(change.apply(value), change.missing()) <= 0);
  }
}
