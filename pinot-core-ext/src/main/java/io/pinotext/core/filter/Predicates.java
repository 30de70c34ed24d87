package io.pinotext.core.filter;

import java.util.List;
import org.apache.pinot.common.request.context.predicate.BaseInPredicate;
import org.apache.pinot.common.request.context.predicate.EqPredicate;
import org.apache.pinot.common.request.context.predicate.NotEqPredicate;
import org.apache.pinot.common.request.context.predicate.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads the literals of Pinot's predicates. */
public final class Predicates {
  private Predicates() {}

  /** Those of {@code =}, {@code <>}, IN or NOT IN, and null for any other predicate. */
  public static @Nullable List<String> equalitiesOf(Predicate predicate) {
    if (predicate instanceof EqPredicate) {
      return List.of(((EqPredicate) predicate).getValue());
    }
    if (predicate instanceof NotEqPredicate) {
      return List.of(((NotEqPredicate) predicate).getValue());
    }
    return predicate instanceof BaseInPredicate ? ((BaseInPredicate) predicate).getValues() : null;
  }
}
