package io.pinotext.core.resolution;

import io.pinotext.core.filter.Predicates;
import io.pinotext.segment.resolution.ConvertedColumn;
import io.pinotext.spi.widening.TypeChange;
import io.pinotext.spi.widening.Widening;
import java.util.List;
import java.util.function.LongPredicate;
import org.apache.pinot.common.request.context.predicate.InPredicate;
import org.apache.pinot.common.request.context.predicate.Predicate;
import org.apache.pinot.common.request.context.predicate.RangePredicate;
import org.apache.pinot.core.operator.filter.BaseFilterOperator;
import org.apache.pinot.core.operator.filter.FilterOperatorUtils;
import org.apache.pinot.core.operator.filter.ScanBasedFilterOperator;
import org.apache.pinot.core.operator.filter.predicate.PredicateEvaluator;
import org.apache.pinot.core.operator.filter.predicate.PredicateEvaluatorProvider;
import org.apache.pinot.core.operator.filter.predicate.traits.DoubleRange;
import org.apache.pinot.core.query.request.context.QueryContext;
import org.apache.pinot.segment.spi.datasource.DataSource;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.jspecify.annotations.Nullable;

/**
 * Puts a filter to a column as it is stored, with its literals in their stored form, where that
 * uses an index or a dictionary which the converted column cannot show.
 */
public final class StoredFilters {
  private StoredFilters() {}

  public static BaseFilterOperator filter(
      BaseFilterOperator chosen,
      QueryContext query,
      PredicateEvaluator predicate,
      DataSource column,
      int numDocs) {
    if (!(column instanceof ConvertedColumn) || !(chosen instanceof ScanBasedFilterOperator)) {
      return chosen;
    }
    ConvertedColumn converted = (ConvertedColumn) column;
    DataSource stored = converted.stored();
    // With null handling, some of Pinot's shortcuts let nulls through.
    if (query.isNullHandlingEnabled() && stored.getNullValueVector() != null) {
      return chosen;
    }
    Predicate onStored =
        stored.getDictionary() == null
            ? forRawInvertedIndex(predicate.getPredicate(), converted)
            : forMergingLongs(predicate, converted);
    return onStored == null
        ? chosen
        : FilterOperatorUtils.getLeafFilterOperator(
            query,
            PredicateEvaluatorProvider.getPredicateEvaluator(onStored, stored, query),
            stored,
            numDocs);
  }

  /** Not for a negation, which Pinot's operator for this index gets wrong within AND or OR. */
  private static @Nullable Predicate forRawInvertedIndex(
      Predicate predicate, ConvertedColumn column) {
    List<String> literals =
        column.stored().getInvertedIndex() == null || predicate.getType().isExclusive()
            ? null
            : Predicates.equalitiesOf(predicate);
    List<String> forms = literals == null ? null : column.storedLiterals(literals);
    return forms == null ? null : new InPredicate(predicate.getLhs(), forms);
  }

  /** The LONGs that round into a range of DOUBLEs are a range too. */
  private static @Nullable Predicate forMergingLongs(
      PredicateEvaluator predicate, ConvertedColumn column) {
    TypeChange change = column.change();
    if (change.widening() != Widening.LONG_TO_DOUBLE
        || !change.isCompatible()
        || !(predicate instanceof DoubleRange)
        || predicate.applySV(((Number) change.stored().getDefaultNullValue()).doubleValue())
            != predicate.applySV((double) (Double) change.declared().getDefaultNullValue())) {
      return null;
    }
    DoubleRange range = (DoubleRange) predicate;
    long first = firstWhere(value -> (double) value >= range.getInclusiveLowerBound());
    // Searching the complements runs from the largest LONG down.
    long last = ~firstWhere(value -> (double) ~value <= range.getInclusiveUpperBound());
    return predicate.applySV((double) first) && predicate.applySV((double) last)
        ? new RangePredicate(
            predicate.getPredicate().getLhs(),
            true,
            Long.toString(first),
            true,
            Long.toString(last),
            DataType.LONG)
        : null;
  }

  /** The first LONG that passes a test which all later ones pass, or else the last of all. */
  private static long firstWhere(LongPredicate test) {
    long low = Long.MIN_VALUE;
    for (long high = Long.MAX_VALUE; low < high; ) {
      long middle = low + ((high - low) >>> 1);
      if (test.test(middle)) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }
}
