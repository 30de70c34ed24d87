package io.pinotext.segment.resolution;

import io.pinotext.spi.widening.TypeChange;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.Schema;
import org.jspecify.annotations.Nullable;

/** The columns and types that many of a table's segments share. */
public final class StoredShape {
  private final Map<String, String> types;
  private final Set<String> filled;
  private volatile @Nullable Schema agreed;
  private volatile @Nullable Schema disagreed;

  StoredShape(Map<String, String> types, Set<String> filled) {
    this.types = types;
    this.filled = filled;
  }

  static Map<String, String> typesOf(Collection<FieldSpec> columns) {
    return columns.stream()
        .filter(TableSchema::isStored)
        .collect(Collectors.toMap(FieldSpec::getName, TypeChange::typeOf));
  }

  boolean isSameAs(StoredShape other) {
    return types.equals(other.types) && filled.equals(other.filled);
  }

  /** Only the first call for a schema does any work. */
  boolean agreesWith(TableSchema table) {
    Schema schema = table.schema();
    if (schema == agreed) {
      return true;
    }
    if (schema == disagreed) {
      return false;
    }
    boolean agrees =
        types.equals(typesOf(table.columns().values()))
            && filled.stream().noneMatch(table::mustBeRaw);
    if (agrees) {
      agreed = schema;
    } else {
      disagreed = schema;
    }
    return agrees;
  }

  /** Whether a segment with this shape, if it has one, is known to be just as the schema says. */
  public static boolean isKnownToAgree(@Nullable Object shape, @Nullable Schema schema) {
    return shape != null && ((StoredShape) shape).agreed == schema;
  }
}
