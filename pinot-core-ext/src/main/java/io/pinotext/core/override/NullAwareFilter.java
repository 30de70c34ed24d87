package io.pinotext.core.override;

import io.pinotext.segment.override.AddedDictionaries;
import io.pinotext.segment.override.AddedInvertedIndex;
import org.apache.pinot.core.common.BlockDocIdSet;
import org.apache.pinot.core.operator.filter.BaseFilterOperator;
import org.apache.pinot.core.operator.filter.ScanBasedFilterOperator;
import org.apache.pinot.core.operator.filter.predicate.PredicateEvaluator;
import org.apache.pinot.core.query.request.context.QueryContext;
import org.apache.pinot.segment.spi.datasource.DataSource;
import org.apache.pinot.segment.spi.index.reader.NullValueVectorReader;

/**
 * A filter that finds its rows by the dictionary and inverted index of an overridden column, and
 * treats nulls as the scan that it replaces would.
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

  /** The filter to use in the place of the one that Pinot chose, which is usually that one. */
  public static BaseFilterOperator around(
      BaseFilterOperator chosen,
      QueryContext query,
      PredicateEvaluator predicate,
      DataSource column,
      int numDocs) {
    if (!query.isNullHandlingEnabled()
        || chosen instanceof ScanBasedFilterOperator
        || !isOverridden(column)) {
      return chosen;
    }
    NullValueVectorReader nulls = column.getNullValueVector();
    return nulls == null || nulls.getNullBitmap().isEmpty()
        ? chosen
        : new NullAwareFilter(chosen, query, predicate, column, numDocs);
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
    return "FilterConsumingOverride";
  }
}
