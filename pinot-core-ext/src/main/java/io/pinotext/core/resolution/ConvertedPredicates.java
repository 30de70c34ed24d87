package io.pinotext.core.resolution;

import io.pinotext.segment.resolution.ConvertedColumn;
import java.util.Arrays;
import java.util.List;
import org.apache.pinot.common.request.context.predicate.Predicate;
import org.apache.pinot.common.request.context.predicate.RangePredicate;
import org.apache.pinot.core.operator.filter.predicate.BaseDictionaryBasedPredicateEvaluator;
import org.apache.pinot.core.operator.filter.predicate.PredicateEvaluator;
import org.apache.pinot.core.operator.filter.predicate.PredicateEvaluatorProvider;
import org.apache.pinot.core.operator.filter.predicate.RangePredicateEvaluatorFactory;
import org.apache.pinot.core.query.request.context.QueryContext;
import org.apache.pinot.segment.spi.datasource.DataSource;
import org.apache.pinot.segment.spi.index.reader.Dictionary;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.exception.BadQueryRequestException;
import org.jspecify.annotations.Nullable;

/** Predicates on converted columns, where Pinot's own would fail or crawl. */
public final class ConvertedPredicates {
  private ConvertedPredicates() {}

  /** Null if the column is not converted. */
  public static @Nullable PredicateEvaluator evaluator(
      Predicate predicate, DataSource column, QueryContext query) {
    if (!(column instanceof ConvertedColumn)) {
      return null;
    }
    DataType declared = column.getDataSourceMetadata().getDataType();
    // Pinot lacks some comparisons for JSON, which worked while the column was a STRING.
    DataType type = declared == DataType.JSON ? DataType.STRING : declared;
    Dictionary dictionary = column.getDictionary();
    boolean onlyInverted = column.getForwardIndex() == null && column.getRangeIndex() == null;
    return predicate instanceof RangePredicate
            && (dictionary == null || !dictionary.isSorted() || onlyInverted)
        ? range((RangePredicate) predicate, (ConvertedColumn) column, type, query)
        : PredicateEvaluatorProvider.getPredicateEvaluator(predicate, dictionary, type, query);
  }

  private static PredicateEvaluator range(
      RangePredicate range, ConvertedColumn column, DataType type, QueryContext query) {
    Dictionary dictionary = column.getDictionary();
    PredicateEvaluator pinots;
    try {
      pinots = PredicateEvaluatorProvider.getPredicateEvaluator(range, dictionary, type, query);
    } catch (BadQueryRequestException e) {
      if (!isEmpty(range, e)) {
        throw e;
      }
      return RangePredicateEvaluatorFactory.newDictionaryBasedEvaluator(
          range, column.emptyDictionary(), type);
    }
    return dictionary == null || pinots.isAlwaysFalse() || pinots.isAlwaysTrue()
        ? pinots
        : new OncePerEntry(pinots, dictionary, column.getForwardIndex() == null);
  }

  /** Without a sorted dictionary, Pinot rejects a range below or above all values of the type. */
  private static boolean isEmpty(RangePredicate range, BadQueryRequestException rejection) {
    return String.valueOf(rejection.getMessage()).contains("Invalid range")
        && !List.of(range.getLowerBound(), range.getUpperBound()).contains("NaN");
  }

  /**
   * Over an unsorted dictionary, Pinot compares each row's value. This compares each entry once.
   */
  private static final class OncePerEntry extends BaseDictionaryBasedPredicateEvaluator {
    private static final byte UNKNOWN = 0;
    private static final byte OUTSIDE = 2;
    private static final byte INSIDE = 1;

    private final PredicateEvaluator byValue;
    private final boolean onlyInverted;
    private byte[] verdicts;

    OncePerEntry(PredicateEvaluator byValue, Dictionary dictionary, boolean onlyInverted) {
      super(byValue.getPredicate(), dictionary);
      this.byValue = byValue;
      this.onlyInverted = onlyInverted;
      verdicts = new byte[dictionary.length()];
    }

    /** Pinot asks an inverted index for no range, but does for a list of ids. */
    @Override
    public Predicate.Type getPredicateType() {
      return onlyInverted ? Predicate.Type.IN : Predicate.Type.RANGE;
    }

    @Override
    public boolean applySV(int id) {
      return verdictOf(id) == INSIDE;
    }

    @Override
    public int applySV(int length, int[] rows, int[] ids) {
      int kept = 0;
      for (int i = 0; i < length; i++) {
        rows[kept] = rows[i];
        kept += verdictOf(ids[i]) & INSIDE;
      }
      return kept;
    }

    private byte verdictOf(int id) {
      // An index of a consuming segment can hand a scan rows that came after the query was planned.
      if (id >= verdicts.length) {
        verdicts = Arrays.copyOf(verdicts, _dictionary.length());
      }
      if (verdicts[id] == UNKNOWN) {
        verdicts[id] = byValue.applySV(id) ? INSIDE : OUTSIDE;
      }
      return verdicts[id];
    }
  }
}
