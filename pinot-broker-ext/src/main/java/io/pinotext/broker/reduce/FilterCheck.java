package io.pinotext.broker.reduce;

import io.pinotext.core.filter.Predicates;
import java.util.ArrayList;
import java.util.List;
import org.apache.pinot.common.request.context.ExpressionContext;
import org.apache.pinot.common.request.context.FilterContext;
import org.apache.pinot.common.request.context.predicate.Predicate;
import org.apache.pinot.common.request.context.predicate.RangePredicate;
import org.jspecify.annotations.Nullable;

/** Checks that a filter picks the same rows in a column's old type as in its new one. */
final class FilterCheck {
  private final Drift drift;

  FilterCheck(Drift drift) {
    this.drift = drift;
  }

  void check(@Nullable FilterContext filter) throws Unmergeable {
    if (filter == null) {
      return;
    }
    if (filter.getPredicate() != null) {
      check(filter.getPredicate());
    } else if (filter.getChildren() != null) {
      for (FilterContext child : filter.getChildren()) {
        check(child);
      }
    }
  }

  private void check(Predicate predicate) throws Unmergeable {
    ExpressionContext operand = predicate.getLhs();
    String column = operand.getIdentifier();
    Predicate.Type type = predicate.getType();
    List<String> literals = literalsOf(predicate);
    if (column != null && (type == Predicate.Type.IS_NULL || type == Predicate.Type.IS_NOT_NULL)) {
      ServerWorkCheck.requireNulls(drift, column);
    } else if (column == null || literals == null) {
      ServerWorkCheck.requireUnchanged(drift, operand, "the filter " + predicate);
    } else {
      for (Conversion conversion : drift.possible(column)) {
        for (String literal : literals) {
          if (!meansTheSame(literal, type == Predicate.Type.RANGE, conversion)) {
            throw new Unmergeable(
                "the filter "
                    + predicate
                    + " may pick other rows in the old type of "
                    + conversion);
          }
        }
      }
    }
  }

  /** Null if the predicate is no comparison. */
  private static @Nullable List<String> literalsOf(Predicate predicate) {
    if (predicate instanceof RangePredicate) {
      RangePredicate range = (RangePredicate) predicate;
      List<String> bounds = new ArrayList<>(List.of(range.getLowerBound(), range.getUpperBound()));
      bounds.removeIf(RangePredicate.UNBOUNDED::equals);
      return bounds;
    }
    return Predicates.equalitiesOf(predicate);
  }

  private static boolean meansTheSame(String literal, boolean ordered, Conversion conversion) {
    if (conversion.from() == conversion.to()) {
      return true;
    }
    Object before;
    try {
      before = conversion.from().convertInternal(literal);
    } catch (IllegalArgumentException notOfThatType) {
      // A server that held this type would have failed the query.
      return true;
    }
    Object after;
    try {
      after = conversion.to().convertInternal(literal);
    } catch (IllegalArgumentException notOfThatType) {
      return false;
    }
    if (!conversion.isCompatible()
        || (ordered && !conversion.keepsOrder())
        || conversion.hasNoForm(before)
        || conversion.rounds(before)
        || conversion.compare(conversion.apply(before), after) != 0) {
      return false;
    }
    Object marker = conversion.marker();
    if (marker == null) {
      return true;
    }
    int missingBefore = Integer.signum(conversion.from().compare(marker, before));
    int missingAfter = Integer.signum(conversion.compare(conversion.missing(), after));
    return ordered ? missingBefore == missingAfter : (missingBefore == 0) == (missingAfter == 0);
  }
}
