package io.pinotext.mc2pinot.read;

import io.pinotext.mc2pinot.failure.BackfillException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.Schema;
import org.jspecify.annotations.Nullable;

/** Matches the input's column names with the table's, without regard to letter case. */
public final class WantedColumns {
  private final Map<String, WantedColumn> byExactName = new HashMap<>();
  private final Map<String, WantedColumn> byFoldedName = new HashMap<>();
  private final boolean wholeRows;

  /**
   * @param copied schema columns that come straight from the input
   * @param computed columns that a transform fills where the input has no value
   * @param arguments columns that transforms read
   * @param wholeRows whether transforms need every input column
   */
  public WantedColumns(
      Schema schema,
      Set<String> copied,
      Set<String> computed,
      Set<String> arguments,
      boolean wholeRows) {
    this.wholeRows = wholeRows;
    Set<String> all = new TreeSet<>(copied);
    all.addAll(computed);
    all.addAll(arguments);
    Map<String, List<String>> spellings = new HashMap<>();
    for (String name : all) {
      spellings.computeIfAbsent(fold(name), key -> new ArrayList<>()).add(name);
    }
    for (Map.Entry<String, List<String>> entry : spellings.entrySet()) {
      List<String> names = entry.getValue();
      if (names.size() > 1 && !computed.containsAll(names)) {
        // With Price computed from price, the input's price must not pass for a ready Price.
        names.removeAll(computed);
      }
      boolean transformed = wholeRows;
      int inSchema = 0;
      for (String name : names) {
        transformed |= arguments.contains(name) || computed.contains(name);
        inSchema += schema.hasColumn(name) ? 1 : 0;
      }
      if (inSchema <= 1) {
        byFoldedName.put(entry.getKey(), describe(schema, names, transformed));
      } else {
        for (String name : names) {
          byExactName.put(name, describe(schema, List.of(name), transformed));
        }
      }
    }
  }

  private static WantedColumn describe(Schema schema, List<String> names, boolean transformed) {
    for (String name : names) {
      FieldSpec field = schema.getFieldSpecFor(name);
      if (field != null) {
        return new WantedColumn(
            names, field.getDataType(), !field.isSingleValueField(), transformed);
      }
    }
    return new WantedColumn(names, null, false, transformed);
  }

  public static String fold(String name) {
    return name.toLowerCase(Locale.ROOT);
  }

  /** What the table makes of an input column, or null if it has no use for it. */
  public @Nullable WantedColumn match(String inputName) {
    WantedColumn wanted = named(inputName);
    return wanted == null && wholeRows
        ? new WantedColumn(List.of(inputName), null, false, true)
        : wanted;
  }

  /** As {@link #match}, for the columns that the schema or a transform names. */
  public @Nullable WantedColumn named(String inputName) {
    return byExactName.getOrDefault(inputName, byFoldedName.get(fold(inputName)));
  }

  /** The failure for two input columns that could both be meant. */
  public static BackfillException ambiguous(String place, String first, String second) {
    return BackfillException.data(
        "%s has both '%s' and '%s', and columns match without regard to case."
            .formatted(place, first, second),
        "Rename or drop one of them in the query.");
  }
}
