package io.pinotext.core.resolution;

import io.pinotext.segment.resolution.ConvertedColumn;
import io.pinotext.segment.resolution.Segments;
import java.util.List;
import org.apache.pinot.common.request.context.predicate.EqPredicate;
import org.apache.pinot.common.request.context.predicate.InPredicate;
import org.apache.pinot.common.request.context.predicate.Predicate;
import org.apache.pinot.core.query.request.context.QueryContext;
import org.apache.pinot.segment.spi.IndexSegment;
import org.jspecify.annotations.Nullable;

/** Prunes by the bloom filter of a converted column. Pinot would parse literals in the old type. */
public final class BloomFilters {
  private BloomFilters() {}

  /** Whether no row can match, or null if the column is not converted and Pinot should decide. */
  public static @Nullable Boolean rulesOut(
      IndexSegment segment, Predicate predicate, QueryContext query, int maxLiterals) {
    ConvertedColumn column =
        Segments.converted(segment, predicate.getLhs().getIdentifier(), query.getSchema());
    if (column == null) {
      return null;
    }
    if (predicate.getType() == Predicate.Type.EQ) {
      return !column.mightContain(((EqPredicate) predicate).getValue());
    }
    if (predicate.getType() != Predicate.Type.IN) {
      return false;
    }
    List<String> literals = ((InPredicate) predicate).getValues();
    return literals.size() <= maxLiterals && literals.stream().noneMatch(column::mightContain);
  }
}
