package io.pinotext.broker.routing;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.pinot.common.request.BrokerRequest;
import org.apache.pinot.common.request.Expression;
import org.apache.pinot.common.request.Function;
import org.apache.pinot.common.request.PinotQuery;
import org.apache.pinot.common.utils.request.RequestUtils;
import org.apache.pinot.sql.FilterKind;
import org.jspecify.annotations.Nullable;

/** Rewrites the filter that a pruner sees. Servers still get the query as it was. */
@SuppressWarnings("NullAway") // Thrift calls every field nullable, but a compiled filter has these.
final class Filters {
  private Filters() {}

  /**
   * The request with each predicate replaced, or the request itself if the rewrite returns every
   * predicate as it is. A pruner reads nothing but the filter, so a copy holds no more.
   */
  static BrokerRequest rewrite(BrokerRequest request, UnaryOperator<Expression> predicates) {
    Expression filter = request.getPinotQuery().getFilterExpression();
    Expression rewritten = filter == null ? null : rewrite(filter, predicates);
    if (rewritten == filter) {
      return request;
    }
    PinotQuery query = new PinotQuery();
    query.setFilterExpression(rewritten);
    BrokerRequest copy = new BrokerRequest();
    copy.setPinotQuery(query);
    return copy;
  }

  private static Expression rewrite(Expression filter, UnaryOperator<Expression> predicates) {
    Function call = filter.getFunctionCall();
    if (call == null) {
      return filter;
    }
    if (!is(filter, FilterKind.AND) && !is(filter, FilterKind.OR) && !is(filter, FilterKind.NOT)) {
      return predicates.apply(filter);
    }
    List<Expression> children = new ArrayList<>(call.getOperandsSize());
    boolean changed = false;
    for (Expression child : call.getOperands()) {
      Expression rewritten = rewrite(child, predicates);
      changed |= rewritten != child;
      children.add(rewritten);
    }
    return changed ? RequestUtils.getFunctionExpression(call.getOperator(), children) : filter;
  }

  static boolean is(Expression filter, FilterKind kind) {
    return operatorOf(filter).equals(kind.name());
  }

  static String operatorOf(Expression filter) {
    return filter.getFunctionCall().getOperator();
  }

  /** The column that a predicate tests, unless it tests an expression. */
  static @Nullable String columnOf(Expression predicate) {
    Expression operand = predicate.getFunctionCall().getOperands().get(0);
    return operand.isSetIdentifier() ? operand.getIdentifier().getName() : null;
  }

  /** The text of the literals that a predicate compares its column with. */
  static List<String> literalsOf(Expression predicate) {
    List<Expression> operands = predicate.getFunctionCall().getOperands();
    List<String> literals = new ArrayList<>(operands.size());
    for (Expression operand : operands.subList(1, operands.size())) {
      if (operand.isSetLiteral() && !operand.getLiteral().isSetNullValue()) {
        literals.add(RequestUtils.getLiteralString(operand));
      }
    }
    return literals;
  }

  static Expression predicate(String operator, String column, Iterable<String> literals) {
    List<Expression> operands = new ArrayList<>();
    operands.add(RequestUtils.getIdentifierExpression(column));
    literals.forEach(literal -> operands.add(RequestUtils.getLiteralExpression(literal)));
    return RequestUtils.getFunctionExpression(operator, operands);
  }

  /** A predicate that no pruner draws a conclusion from. */
  static Expression opaque(String column) {
    return predicate(FilterKind.IS_NOT_NULL.name(), column, List.of());
  }
}
