package io.pinotext.broker.routing;

import io.pinotext.broker.schema.SchemaHistory;
import io.pinotext.broker.schema.TableSchemas;
import java.util.List;
import org.apache.pinot.common.request.BrokerRequest;
import org.apache.pinot.common.request.Expression;
import org.apache.pinot.common.request.context.ExpressionContext;
import org.apache.pinot.common.request.context.predicate.RangePredicate;
import org.apache.pinot.spi.data.DateTimeFieldSpec;
import org.apache.pinot.spi.data.DateTimeFormatSpec;
import org.apache.pinot.sql.FilterKind;

/**
 * Keeps time pruning right after a type change. The pruner reads literals in the format that the
 * time column had when the table's routing was built, and a schema change does not rebuild that.
 */
public final class TimeLiterals {
  private static final DateTimeFormatSpec MILLIS = new DateTimeFormatSpec("1:MILLISECONDS:EPOCH");
  private static final List<FilterKind> COMPARISONS =
      List.of(
          FilterKind.EQUALS,
          FilterKind.IN,
          FilterKind.GREATER_THAN,
          FilterKind.GREATER_THAN_OR_EQUAL,
          FilterKind.LESS_THAN,
          FilterKind.LESS_THAN_OR_EQUAL,
          FilterKind.BETWEEN);

  private TimeLiterals() {}

  public static BrokerRequest reformat(
      String table, String column, DateTimeFormatSpec prunerFormat, BrokerRequest request) {
    SchemaHistory history = TableSchemas.of(table);
    DateTimeFieldSpec declared = history == null ? null : history.latest().getDateTimeSpec(column);
    if (declared == null || declared.getFormatSpec().equals(prunerFormat)) {
      return request;
    }
    return Filters.rewrite(
        request,
        predicate -> {
          if (!column.equals(Filters.columnOf(predicate))) {
            return predicate;
          }
          // Any coarser format would round the bounds.
          return prunerFormat.equals(MILLIS)
              ? inMillis(predicate, column, declared.getFormatSpec())
              : Filters.opaque(column);
        });
  }

  private static Expression inMillis(
      Expression predicate, String column, DateTimeFormatSpec format) {
    List<String> literals = Filters.literalsOf(predicate);
    if (Filters.is(predicate, FilterKind.RANGE)) {
      literals.replaceAll(range -> rangeInMillis(range, column, format));
    } else if (COMPARISONS.stream().anyMatch(kind -> Filters.is(predicate, kind))) {
      literals.replaceAll(literal -> Long.toString(format.fromFormatToMillis(literal)));
    } else {
      return predicate;
    }
    return Filters.predicate(Filters.operatorOf(predicate), column, literals);
  }

  private static String rangeInMillis(String text, String column, DateTimeFormatSpec format) {
    RangePredicate range = new RangePredicate(ExpressionContext.forIdentifier(column), text);
    return text.charAt(0)
        + boundInMillis(range.getLowerBound(), format)
        + RangePredicate.DELIMITER
        + boundInMillis(range.getUpperBound(), format)
        + text.charAt(text.length() - 1);
  }

  private static String boundInMillis(String bound, DateTimeFormatSpec format) {
    return bound.equals(RangePredicate.UNBOUNDED)
        ? bound
        : Long.toString(format.fromFormatToMillis(bound));
  }
}
