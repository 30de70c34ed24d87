package io.pinotext.segment.resolution;

import io.pinotext.spi.widening.TypeChange;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.Schema;
import org.jspecify.annotations.Nullable;

/** How the columns of a segment differ from those of its table. */
public final class SegmentDrift {
  private static final SegmentDrift NONE = new SegmentDrift(Set.of(), Map.of(), false);

  private final Set<String> lacking;
  private final Map<String, TypeChange> changed;
  private final boolean hasUndeclaredColumns;

  private SegmentDrift(
      Set<String> lacking, Map<String, TypeChange> changed, boolean hasUndeclaredColumns) {
    this.lacking = lacking;
    this.changed = changed;
    this.hasUndeclaredColumns = hasUndeclaredColumns;
  }

  static SegmentDrift between(Schema segmentSchema, Set<String> filled, TableSchema table) {
    Set<String> lacking = new HashSet<>(table.columns().keySet());
    Map<String, TypeChange> changed = new HashMap<>();
    boolean undeclared = false;
    for (FieldSpec stored : segmentSchema.getAllFieldSpecs()) {
      FieldSpec declared = table.columns().get(stored.getName());
      lacking.remove(stored.getName());
      if (declared == null) {
        undeclared |= TableSchema.isStored(stored);
      } else if (TypeChange.exists(stored, declared)) {
        changed.put(stored.getName(), new TypeChange(stored, declared));
      }
    }
    return lacking.isEmpty()
            && changed.isEmpty()
            && !undeclared
            && filled.stream().noneMatch(table::mustBeRaw)
        ? NONE
        : new SegmentDrift(Set.copyOf(lacking), Map.copyOf(changed), undeclared);
  }

  public boolean isNone() {
    return this == NONE;
  }

  public boolean lacks(String column) {
    return lacking.contains(column);
  }

  public boolean lacksAny(Set<String> columns) {
    return !lacking.isEmpty() && !Collections.disjoint(lacking, columns);
  }

  public boolean mayMergeValuesOfAny(Set<String> columns) {
    return columns.stream()
        .map(changed::get)
        .anyMatch(change -> change != null && change.mayMergeValues());
  }

  public @Nullable TypeChange changeOf(String column) {
    return changed.get(column);
  }

  /** Whether the segment stores a column that the table does not have. */
  public boolean hasUndeclaredColumns() {
    return hasUndeclaredColumns;
  }
}
