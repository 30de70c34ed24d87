package io.pinotext.broker.reduce;

import io.pinotext.broker.schema.EarlierTypes;
import io.pinotext.broker.schema.TableSchemas;
import io.pinotext.segment.history.ColumnHistory;
import io.pinotext.spi.widening.TypeChange;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.data.Schema;
import org.jspecify.annotations.Nullable;

/**
 * What the broker can tell about the types that servers worked in. Responses show the types of the
 * columns that they hold. For a column that is only filtered on or aggregated, there are the
 * columns' history and what the servers with the agent reported. Where that history has gaps and a
 * server lacks the agent, any compatible change may have happened.
 */
final class Drift {
  private final @Nullable Schema schema;
  private final ColumnHistory history;
  private final boolean blind;
  private final Set<String> reported;
  private final boolean someResponseEmpty;
  private final Set<String> inRows = new HashSet<>();
  private final Map<String, List<Conversion>> shown = new HashMap<>();
  private final Map<String, List<BooleanSupplier>> missingTests = new HashMap<>();

  Drift(
      @Nullable Schema schema,
      ColumnHistory history,
      boolean allHaveAgent,
      Set<String> reported,
      boolean someResponseEmpty) {
    this.schema = schema;
    this.history = history;
    this.blind = !allHaveAgent && !history.isComplete();
    this.reported = reported;
    this.someResponseEmpty = someResponseEmpty;
  }

  /** Goes by the responses alone. */
  static Drift shownOnly() {
    return new Drift(null, ColumnHistory.UNCHANGED, true, Set.of(), false);
  }

  /** The responses hold this column itself, so they show its type. */
  void sawInRows(String column) {
    inRows.add(column);
  }

  void saw(Conversion conversion) {
    shown.computeIfAbsent(conversion.column(), column -> new ArrayList<>()).add(conversion);
  }

  /** One response holds all the column's old values, and this says if any is a missing one. */
  void sawAllValues(String column, BooleanSupplier holdsMissing) {
    missingTests.computeIfAbsent(column, name -> new ArrayList<>()).add(holdsMissing);
  }

  boolean mayHoldMissing(String column) {
    List<BooleanSupplier> tests = missingTests.get(column);
    return tests == null || tests.stream().anyMatch(BooleanSupplier::getAsBoolean);
  }

  /** The changes that there is some sign of. */
  List<Conversion> known(String column) {
    List<Conversion> changes = new ArrayList<>(shown.getOrDefault(column, List.of()));
    changes.sort(Comparator.comparing(Conversion::from));
    FieldSpec declared = declared(column);
    if (declared == null || inRows.contains(column)) {
      return changes;
    }
    for (TypeChange change : history.changesTo(declared)) {
      FieldSpec old = change.stored();
      changes.add(new Conversion(old.getDataType(), old.isSingleValueField(), declared));
    }
    if (blind || (changes.isEmpty() && reported.contains(column) && !history.wasAdded(column))) {
      changes.addAll(wideningsInto(declared));
    }
    return changes;
  }

  /** The changes that nothing rules out. A response with no rows shows no types. */
  List<Conversion> possible(String column) {
    List<Conversion> changes = known(column);
    FieldSpec declared = declared(column);
    if (declared != null && (someResponseEmpty || !inRows.contains(column))) {
      changes.addAll(wideningsInto(declared));
    }
    return changes;
  }

  /** Whether a server may have made the column up, which without the agent loses its nulls. */
  boolean mayHaveLostNulls(String column) {
    FieldSpec declared = declared(column);
    if (schema == null || declared == null || shown.containsKey(column)) {
      return false;
    }
    return (blind || history.wasAdded(column) || reported.contains(column))
        && TableSchemas.keepsNulls(schema, declared);
  }

  private @Nullable FieldSpec declared(String column) {
    return schema == null ? null : schema.getFieldSpecFor(column);
  }

  private static List<Conversion> wideningsInto(FieldSpec declared) {
    List<Conversion> changes = new ArrayList<>();
    for (DataType from : EarlierTypes.of(declared.getDataType())) {
      changes.add(new Conversion(from, declared.isSingleValueField(), declared));
    }
    return changes;
  }
}
