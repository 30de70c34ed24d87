package io.pinotext.core.filter;

import io.pinotext.segment.override.AddedDictionaries;
import io.pinotext.segment.override.AddedInvertedIndex;
import io.pinotext.segment.resolution.ConvertedColumn;
import org.apache.pinot.core.common.BlockDocIdSet;
import org.apache.pinot.core.operator.filter.BaseFilterOperator;
import org.apache.pinot.core.operator.filter.InvertedIndexFilterOperator;
import org.apache.pinot.core.operator.filter.ScanBasedFilterOperator;
import org.apache.pinot.core.operator.filter.predicate.PredicateEvaluator;
import org.apache.pinot.core.query.aggregation.function.AggregationFunction;
import org.apache.pinot.core.query.request.context.QueryContext;
import org.apache.pinot.segment.spi.AggregationFunctionType;
import org.apache.pinot.segment.spi.datasource.DataSource;
import org.apache.pinot.segment.spi.index.reader.NullValueVectorReader;

/**
 * A filter that finds its rows by an index, and treats nulls as a scan would.
 *
 * <p>With null handling on, Pinot's shortcuts forget nulls: {@code COUNT(*)} through an inverted
 * index counts them, and so does {@code NOT} over a value that is not in the dictionary. This
 * filter offers no shortcut, and inherits the scan's three-valued logic.
 */
public final class NullAwareFilter extends ScanBasedFilterOperator {
  private final BaseFilterOperator indexed;

  private NullAwareFilter(
      BaseFilterOperator indexed,
      QueryContext query,
      PredicateEvaluator predicate,
      DataSource column,
      int numDocs) {
    super(query, predicate, column, numDocs);
    this.indexed = indexed;
  }

  /** The filter to use on an overridden column in the place of the one that Pinot chose. */
  public static BaseFilterOperator ifOverridden(
      BaseFilterOperator chosen,
      QueryContext query,
      PredicateEvaluator predicate,
      DataSource column,
      int numDocs) {
    return query.isNullHandlingEnabled() && isOverridden(column) && forgetsNulls(chosen, column)
        ? new NullAwareFilter(chosen, query, predicate, column, numDocs)
        : chosen;
  }

  /**
   * The same for a lone count over a converted column. Its dictionary can find a literal that a
   * rebuilt one misses, and so take the shortcut where a rebuilt table does not.
   */
  public static BaseFilterOperator ifConverted(
      BaseFilterOperator chosen,
      QueryContext query,
      PredicateEvaluator predicate,
      DataSource column,
      int numDocs) {
    return column instanceof ConvertedColumn
            && query.isNullHandlingEnabled()
            && isLoneCount(query)
            && chosen instanceof InvertedIndexFilterOperator
            && forgetsNulls(chosen, column)
        ? new NullAwareFilter(chosen, query, predicate, column, numDocs)
        : chosen;
  }

  private static boolean forgetsNulls(BaseFilterOperator chosen, DataSource column) {
    NullValueVectorReader nulls = column.getNullValueVector();
    return !(chosen instanceof ScanBasedFilterOperator)
        && nulls != null
        && !nulls.getNullBitmap().isEmpty()
        // Pinot's scan filter, which this one extends, refuses a column without one.
        && column.getForwardIndex() != null;
  }

  private static boolean isLoneCount(QueryContext query) {
    AggregationFunction<?, ?>[] functions = query.getAggregationFunctions();
    return functions != null
        && functions.length == 1
        && functions[0].getType() == AggregationFunctionType.COUNT
        && query.getGroupByExpressions() == null;
  }

  private static boolean isOverridden(DataSource column) {
    return column.getInvertedIndex() instanceof AddedInvertedIndex
        || AddedDictionaries.contains(column.getDictionary());
  }

  @Override
  protected BlockDocIdSet getNextBlockWithoutNullHandling() {
    return indexed.nextBlock().getBlockDocIdSet();
  }

  @Override
  public String toExplainString() {
    return String.valueOf(indexed.toExplainString());
  }

  @Override
  protected String getExplainName() {
    return "FilterNullAware";
  }
}
