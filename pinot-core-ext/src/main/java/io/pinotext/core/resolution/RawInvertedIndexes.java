package io.pinotext.core.resolution;

import io.pinotext.core.filter.Predicates;
import io.pinotext.segment.resolution.ConvertedColumn;
import java.util.List;
import org.apache.pinot.common.request.context.predicate.InPredicate;
import org.apache.pinot.common.request.context.predicate.NotInPredicate;
import org.apache.pinot.common.request.context.predicate.Predicate;
import org.apache.pinot.core.operator.filter.BaseFilterOperator;
import org.apache.pinot.core.operator.filter.FilterOperatorUtils;
import org.apache.pinot.core.operator.filter.ScanBasedFilterOperator;
import org.apache.pinot.core.operator.filter.predicate.PredicateEvaluatorProvider;
import org.apache.pinot.core.query.request.context.QueryContext;
import org.apache.pinot.segment.spi.datasource.DataSource;

/**
 * Keeps the inverted index of a raw column in use. It is keyed by stored values, so the filter is
 * put to the stored column, with its literals in their stored form.
 */
public final class RawInvertedIndexes {
  private RawInvertedIndexes() {}

  public static BaseFilterOperator filter(
      BaseFilterOperator chosen,
      QueryContext query,
      Predicate predicate,
      DataSource column,
      int numDocs) {
    if (!(column instanceof ConvertedColumn) || !(chosen instanceof ScanBasedFilterOperator)) {
      return chosen;
    }
    DataSource stored = ((ConvertedColumn) column).stored();
    // With null handling, Pinot's operator for this index lets nulls through.
    if (stored.getDictionary() != null
        || stored.getInvertedIndex() == null
        || (query.isNullHandlingEnabled() && stored.getNullValueVector() != null)) {
      return chosen;
    }
    List<String> literals = Predicates.equalitiesOf(predicate);
    List<String> forms =
        literals == null ? null : ((ConvertedColumn) column).storedLiterals(literals);
    if (forms == null) {
      return chosen;
    }
    Predicate onStored =
        predicate.getType().isExclusive()
            ? new NotInPredicate(predicate.getLhs(), forms)
            : new InPredicate(predicate.getLhs(), forms);
    return FilterOperatorUtils.getLeafFilterOperator(
        query,
        PredicateEvaluatorProvider.getPredicateEvaluator(onStored, stored, query),
        stored,
        numDocs);
  }
}
