package io.pinotext.broker.reduce;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.apache.pinot.common.datatable.DataTable;
import org.apache.pinot.common.request.context.ExpressionContext;
import org.apache.pinot.core.query.aggregation.function.AggregationFunction;
import org.apache.pinot.core.query.request.context.QueryContext;
import org.apache.pinot.core.query.request.context.utils.QueryContextUtils;
import org.apache.pinot.spi.data.Schema;
import org.jspecify.annotations.Nullable;

/**
 * What the columns of a query's responses mean: expressions first, then aggregations. The query
 * fixes their order, so they match by position, as their names differ between Pinot versions. Only
 * a {@code *} that each server expanded by itself matches by name.
 */
final class Layout {
  static final int ABSENT = -1;

  private static final List<ExpressionContext> STAR = List.of(ExpressionContext.forIdentifier("*"));

  private final List<ExpressionContext> expressions;
  private final List<AggregationFunction<?, ?>> aggregations = new ArrayList<>();
  private final boolean selection;
  private final int matchedByPosition;

  Layout(QueryContext query, @Nullable Schema schema, List<DataTable> responses) {
    selection = QueryContextUtils.isSelectionQuery(query);
    Set<ExpressionContext> selected = new LinkedHashSet<>();
    if (selection && query.getOrderByExpressions() != null) {
      query.getOrderByExpressions().forEach(order -> selected.add(order.getExpression()));
    }
    if (selection && query.getSelectExpressions().equals(STAR)) {
      matchedByPosition = selected.size();
      for (String column : allColumns(schema, responses, matchedByPosition)) {
        selected.add(ExpressionContext.forIdentifier(column));
      }
      expressions = List.copyOf(selected);
      return;
    }
    matchedByPosition = Integer.MAX_VALUE;
    if (selection) {
      selected.addAll(query.getSelectExpressions());
      expressions = List.copyOf(selected);
    } else if (query.getAggregationFunctions() == null) {
      expressions = query.getSelectExpressions();
    } else {
      List<ExpressionContext> keys = query.getGroupByExpressions();
      expressions = keys == null ? List.of() : keys;
      for (AggregationFunction<?, ?> function : query.getAggregationFunctions()) {
        aggregations.add(function);
      }
    }
  }

  private static SortedSet<String> allColumns(
      @Nullable Schema schema, List<DataTable> responses, int skipped) {
    SortedSet<String> columns = new TreeSet<>();
    if (schema != null) {
      columns.addAll(schema.getColumnNames());
    } else {
      for (DataTable response : responses) {
        Arrays.stream(response.getDataSchema().getColumnNames())
            .skip(skipped)
            .forEach(columns::add);
      }
    }
    columns.removeIf(column -> column.startsWith("$"));
    return columns;
  }

  /** Whether rows are the table's rows. If not, expressions are keys, of one value each. */
  boolean isSelection() {
    return selection;
  }

  List<ExpressionContext> expressions() {
    return expressions;
  }

  List<AggregationFunction<?, ?>> aggregations() {
    return aggregations;
  }

  int size() {
    return expressions.size() + aggregations.size();
  }

  /** Where the response has each column, or {@link #ABSENT}. */
  int[] positionsIn(DataTable response) throws Unmergeable {
    List<String> names = Arrays.asList(response.getDataSchema().getColumnNames());
    if (matchedByPosition == Integer.MAX_VALUE
        ? names.size() != size()
        : names.size() < matchedByPosition) {
      throw new Unmergeable("one has the columns " + names + ", which the query did not ask for");
    }
    return IntStream.range(0, size())
        .map(i -> i < matchedByPosition ? i : names.indexOf(expressions.get(i).getIdentifier()))
        .toArray();
  }
}
