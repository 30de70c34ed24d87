package io.pinotext.broker.reduce;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.apache.pinot.common.request.context.ExpressionContext;
import org.apache.pinot.common.request.context.FilterContext;
import org.apache.pinot.core.query.aggregation.function.AggregationFunction;
import org.apache.pinot.core.query.request.context.QueryContext;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.jspecify.annotations.Nullable;

/**
 * Checks that what a server computed from a column in its old type is what it would have computed
 * from the new one. The broker can convert values, but it cannot filter or aggregate again.
 */
final class ServerWorkCheck {
  // Functions go by name, since each Pinot version adds some.
  private static final Pattern COUNTS_ROWS = Pattern.compile("COUNT(MV)?");
  private static final Pattern KEEPS_VALUES = Pattern.compile("DISTINCT(COUNT|SUM|AVG)(MV)?|MODE");
  private static final Pattern READS_NUMBERS =
      Pattern.compile("(SUM|MIN|MAX)(LONG)?(MV)?|(AVG|MINMAXRANGE)(MV)?|PERCENTILE.*");
  private static final Pattern HASHES_VALUES = Pattern.compile(".*(DISTINCT|SKETCH|IDSET).*");

  private ServerWorkCheck() {}

  /** Whether the function's state in a response is a {@link StateForm}. */
  static boolean keepsValues(QueryContext query, AggregationFunction<?, ?> function) {
    return is(KEEPS_VALUES, function)
        && !query.isServerReturnFinalResult()
        && !query.isServerReturnFinalResultKeyUnpartitioned();
  }

  private static boolean is(Pattern kind, AggregationFunction<?, ?> function) {
    return kind.matcher(function.getType().name()).matches();
  }

  static void check(QueryContext query, Layout layout, Drift drift) throws Unmergeable {
    if (query.isNullHandlingEnabled()) {
      for (String column : new TreeSet<>(query.getColumns())) {
        requireNulls(drift, column);
      }
    }
    FilterCheck filters = new FilterCheck(drift);
    filters.check(query.getFilter());
    for (ExpressionContext expression : layout.expressions()) {
      if (expression.getIdentifier() == null) {
        requireUnchanged(drift, expression, expression.toString());
      }
    }
    for (int i = 0; i < layout.aggregations().size(); i++) {
      filters.check(filterOf(query, i));
      AggregationFunction<?, ?> function = layout.aggregations().get(i);
      for (ExpressionContext input : function.getInputExpressions()) {
        checkInput(query, function, input, drift);
      }
    }
  }

  /** An aggregation's own FILTER clause, if it has one. */
  static @Nullable FilterContext filterOf(QueryContext query, int aggregation) {
    return Objects.requireNonNull(query.getFilteredAggregationFunctions())
        .get(aggregation)
        .getRight();
  }

  private static void checkInput(
      QueryContext query, AggregationFunction<?, ?> function, ExpressionContext input, Drift drift)
      throws Unmergeable {
    String column = input.getIdentifier();
    String name = function.getResultColumnName();
    if (column == null) {
      requireUnchanged(drift, input, name);
      return;
    }
    boolean keepsValues = keepsValues(query, function);
    boolean hashes = !keepsValues && is(HASHES_VALUES, function);
    for (Conversion change : hashes ? drift.possible(column) : drift.known(column)) {
      boolean same;
      if (keepsValues) {
        // States are rewritten only where their form shows the change.
        same =
            change.from().getStoredType() != change.to().getStoredType()
                || !change.changesMissing();
      } else if (is(READS_NUMBERS, function)) {
        same = keepsNumbers(change) && !(change.changesMissing() && drift.mayHoldMissing(column));
      } else {
        same = is(COUNTS_ROWS, function);
      }
      if (!same) {
        throw computedFrom(change, name);
      }
    }
  }

  /** Without the agent, a FLOAT is read as 0.10000000149 where it should be 0.1. */
  private static boolean keepsNumbers(Conversion change) {
    return change.isCompatible()
        && change.keepsOrder()
        && (change.from() != DataType.FLOAT || change.to() == DataType.FLOAT);
  }

  static void requireUnchanged(Drift drift, ExpressionContext expression, String work)
      throws Unmergeable {
    Set<String> columns = new TreeSet<>();
    expression.getColumns(columns);
    for (String column : columns) {
      List<Conversion> changes = drift.known(column);
      if (!changes.isEmpty()) {
        throw computedFrom(changes.get(0), work);
      }
    }
  }

  static void requireNulls(Drift drift, String column) throws Unmergeable {
    if (drift.mayHaveLostNulls(column)) {
      throw new Unmergeable(
          "column " + column + " may be missing from old segments, whose rows would not be null");
    }
  }

  private static Unmergeable computedFrom(Conversion change, String work) {
    return new Unmergeable(work + " may come out differently in the old type of " + change);
  }
}
