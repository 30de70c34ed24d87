package io.pinotext.broker.reduce;

import java.util.Objects;
import org.apache.pinot.common.request.Expression;
import org.apache.pinot.common.request.Function;
import org.apache.pinot.common.request.Identifier;
import org.apache.pinot.common.request.PinotQuery;

/** As much of a query as the quick tests in {@link Differences} need. */
enum Shape {
  /** A selection whose columns each server chose. */
  STAR,
  ROWS,
  /** DISTINCT or GROUP BY, whose keys are the single values of a multi-value column. */
  GROUPS;

  static Shape of(PinotQuery query) {
    Expression first = Objects.requireNonNull(query.getSelectList()).get(0);
    Identifier column = first.getIdentifier();
    if (column != null && "*".equals(column.getName())) {
      return STAR;
    }
    Function call = first.getFunctionCall();
    boolean distinct = call != null && "distinct".equals(call.getOperator());
    return distinct || query.isSetGroupByList() ? GROUPS : ROWS;
  }
}
