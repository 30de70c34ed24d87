package io.pinotext.segment.history;

import io.pinotext.spi.widening.TypeChange;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.pinot.spi.data.DimensionFieldSpec;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.data.Schema;

/**
 * The forms that a table's columns had under its earlier schemas, and so may have in its segments.
 * Immutable.
 */
public final class ColumnHistory {
  /** Of a table whose schema has never changed. */
  public static final ColumnHistory UNCHANGED = new ColumnHistory(Map.of(), true);

  /** Of a table whose schema may have changed in any way. */
  public static final ColumnHistory UNKNOWN = new ColumnHistory(Map.of(), false);

  private static final String ABSENT = "absent";
  private static final String LIST = "[]";

  /** By column, types as {@link TypeChange#typeOf} names them, and {@link #ABSENT}. */
  final Map<String, List<String>> forms;

  private final boolean complete;

  ColumnHistory(Map<String, List<String>> forms, boolean complete) {
    this.forms = forms;
    this.complete = complete;
  }

  /** Whether every change since the table began is known. */
  public boolean isComplete() {
    return complete;
  }

  /** This history and one more change. */
  public ColumnHistory after(Schema before, Schema after) {
    Map<String, List<String>> left = new HashMap<>();
    for (FieldSpec old : before.getAllFieldSpecs()) {
      FieldSpec now = after.getFieldSpecFor(old.getName());
      if (now == null || TypeChange.exists(old, now)) {
        left.put(old.getName(), List.of(TypeChange.typeOf(old)));
      }
    }
    for (String column : after.getColumnNames()) {
      if (!before.hasColumn(column)) {
        left.put(column, List.of(ABSENT));
      }
    }
    return with(new ColumnHistory(left, false));
  }

  /** What either of two accounts of the same table knows. */
  public ColumnHistory with(ColumnHistory other) {
    Map<String, List<String>> both = new HashMap<>(forms);
    other.forms.forEach((column, more) -> both.merge(column, more, ColumnHistory::union));
    return new ColumnHistory(both, complete || other.complete);
  }

  private static List<String> union(List<String> left, List<String> right) {
    return Stream.concat(left.stream(), right.stream()).distinct().collect(Collectors.toList());
  }

  public boolean wasAdded(String column) {
    return formsOf(column).contains(ABSENT);
  }

  /** The known changes from an earlier type of the column to its present one. */
  public List<TypeChange> changesTo(FieldSpec declared) {
    List<TypeChange> changes = new ArrayList<>();
    for (String form : formsOf(declared.getName())) {
      if (!form.equals(ABSENT) && !form.equals(TypeChange.typeOf(declared))) {
        DataType type = DataType.valueOf(form.replace(LIST, ""));
        changes.add(
            new TypeChange(
                new DimensionFieldSpec(declared.getName(), type, !form.endsWith(LIST)), declared));
      }
    }
    return changes;
  }

  private List<String> formsOf(String column) {
    return forms.getOrDefault(column, List.of());
  }
}
