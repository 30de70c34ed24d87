package io.pinotext.broker.routing;

import io.pinotext.broker.schema.EarlierTypes;
import io.pinotext.broker.schema.SchemaHistory;
import io.pinotext.broker.schema.TableSchemas;
import io.pinotext.spi.widening.TypeChange;
import java.math.BigDecimal;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.pinot.common.request.BrokerRequest;
import org.apache.pinot.common.request.Expression;
import org.apache.pinot.spi.data.DimensionFieldSpec;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.sql.FilterKind;

/**
 * Keeps partition pruning right after a type change. A row's partition comes from its value's text,
 * and the 5 of an INT segment is the 5.0 of a DOUBLE table. A segment's metadata does not record
 * its types, so the pruner looks in the partitions of every text that the value can have had.
 */
public final class PartitionLiterals {
  /** Other text is either no number's, or the same in every type. */
  private static final Pattern FRACTION = Pattern.compile("-?\\d+\\.\\d+(E-?\\d+)?");

  private PartitionLiterals() {}

  public static BrokerRequest respell(String table, Set<String> columns, BrokerRequest request) {
    SchemaHistory history = TableSchemas.of(table);
    return history == null
        ? request
        : Filters.rewrite(request, predicate -> respell(predicate, columns, history));
  }

  private static Expression respell(
      Expression predicate, Set<String> columns, SchemaHistory history) {
    if (!Filters.is(predicate, FilterKind.EQUALS) && !Filters.is(predicate, FilterKind.IN)) {
      return predicate;
    }
    String column = Filters.columnOf(predicate);
    FieldSpec declared =
        column != null && columns.contains(column)
            ? history.latest().getFieldSpecFor(column)
            : null;
    if (declared == null) {
      return predicate;
    }
    if (wasNarrowed(declared, history)) {
      return Filters.opaque(declared.getName());
    }
    if (EarlierTypes.of(declared.getDataType()).isEmpty()) {
      return predicate;
    }
    List<String> literals = Filters.literalsOf(predicate);
    Set<String> spellings = new LinkedHashSet<>(literals);
    int given = spellings.size();
    for (String literal : literals) {
      if (!addSpellings(literal, declared, spellings)) {
        return Filters.opaque(declared.getName());
      }
    }
    return spellings.size() == given
        ? predicate
        : Filters.predicate(FilterKind.IN.name(), declared.getName(), spellings);
  }

  /** Servers answer from such segments where each value converts exactly. */
  private static boolean wasNarrowed(FieldSpec declared, SchemaHistory history) {
    return history.columns().changesTo(declared).stream()
        .anyMatch(change -> change.widening() == null);
  }

  /** Returns false if rows with this value can be in any partition. */
  private static boolean addSpellings(String literal, FieldSpec declared, Set<String> spellings) {
    DataType type = declared.getDataType();
    Object value;
    try {
      value = type.convertInternal(literal);
    } catch (IllegalArgumentException notOfThatType) {
      // The servers will say so.
      return true;
    }
    // A missing value was partitioned as its segment's own default, whatever that was.
    if (type.getStoredType().compare(value, declared.getDefaultNullValue()) == 0
        || (value instanceof Double && EarlierTypes.standsForSeveralLongs((Double) value))) {
      return false;
    }
    if (type == DataType.LONG
        || (type == DataType.STRING && !FRACTION.matcher(literal).matches())) {
      return true;
    }
    spellings.add(
        FieldSpec.getStringValue(
            value instanceof BigDecimal ? ((BigDecimal) value).stripTrailingZeros() : value));
    for (DataType from : EarlierTypes.of(type)) {
      TypeChange change =
          new TypeChange(new DimensionFieldSpec(declared.getName(), from, true), declared);
      Object stored = change.storedFormOf(value);
      if (stored != null) {
        spellings.add(FieldSpec.getStringValue(stored));
      }
    }
    return true;
  }
}
