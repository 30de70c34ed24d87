package io.pinotext.mc2pinot.table;

import io.pinotext.mc2pinot.failure.BackfillException;
import io.pinotext.mc2pinot.read.WantedColumn;
import io.pinotext.mc2pinot.read.WantedColumns;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Refuses input that lacks a column which the table needs, since Pinot would fill in defaults. */
public final class MissingColumns {
  private static final int MOST_LISTED = 12;

  private final Ingestion ingestion;
  private final Set<String> inputNames;
  private final Set<String> allowed = new HashSet<>();
  private final Set<String> present = new HashSet<>();

  private MissingColumns(Ingestion ingestion, Set<String> inputNames, Set<String> allowedNames) {
    this.ingestion = ingestion;
    this.inputNames = new TreeSet<>(inputNames);
    allowedNames.forEach(name -> allowed.add(WantedColumns.fold(name)));
    for (String name : inputNames) {
      WantedColumn wanted = ingestion.wanted().match(name);
      if (wanted != null) {
        present.addAll(wanted.names());
      }
    }
  }

  /**
   * @param input how a message refers to the input
   * @param inputNames its columns; a name that ends in the delimiter is a struct or list that was
   *     seen without content
   */
  public static void check(
      Ingestion ingestion, String input, Set<String> inputNames, Set<String> allowedNames) {
    if (!ingestion.conformsSchema()) {
      new MissingColumns(ingestion, inputNames, allowedNames).check(input);
    }
  }

  /**
   * For a table whose columns show only after its rows are reshaped: fails if one file lacks a
   * column that the table names and that other files have.
   */
  public static void checkAgainstOthers(
      Ingestion ingestion,
      String input,
      Set<String> inputNames,
      Set<String> allNames,
      Set<String> allowedNames) {
    MissingColumns columns = new MissingColumns(ingestion, inputNames, allowedNames);
    Map<String, String> missing = new TreeMap<>();
    for (String name : allNames) {
      WantedColumn wanted = ingestion.wanted().named(name);
      if (wanted != null && !ingestion.conformsSchema()) {
        wanted.names().forEach(column -> columns.find(column, ", which other files have", missing));
      }
    }
    columns.refuse(input, missing);
  }

  /** Fails if the input has something like the time column, but not the time column. */
  public static void checkTime(Table table, String input, Set<String> inputNames) {
    String time = table.config().getValidationConfig().getTimeColumnName();
    MissingColumns columns = new MissingColumns(table.ingestion(), inputNames, Set.of());
    String near = columns.near(time);
    if (!columns.present.contains(time) && !near.isEmpty()) {
      throw BackfillException.data(
          "%s lacks the time column '%s'%s.".formatted(input, time, near),
          "Select it in the query under that name.");
    }
  }

  private void check(String input) {
    Map<String, String> missing = new TreeMap<>();
    ingestion.schemaColumns().forEach(column -> find(column, "", missing));
    ingestion
        .filterArguments()
        .forEach(column -> find(column, ", which the filter reads", missing));
    refuse(input, missing);
  }

  private void refuse(String input, Map<String, String> missing) {
    if (!missing.isEmpty()) {
      throw BackfillException.data(
          "%s lacks column %s; it has %s."
              .formatted(input, String.join(" and column ", missing.values()), quote(inputNames)),
          "Select it in the query under that name, or load it as null with --allow-missing-column "
              + String.join(",", missing.keySet())
              + ".");
    }
  }

  /** Notes the column if it is missing or, if it can be computed, whatever that would lack. */
  private void find(String column, String use, Map<String, String> missing) {
    if (present.contains(column) || allowed.contains(WantedColumns.fold(column))) {
      return;
    }
    List<String> arguments = ingestion.argumentsOf(column);
    if (arguments != null) {
      arguments.forEach(name -> find(name, ", from which '" + column + "' is computed", missing));
    } else if (!isInsideEmptyParent(column)) {
      missing.putIfAbsent(column, "'" + column + "'" + near(column) + use);
    }
  }

  /** A struct that is null in every row shows none of its fields. */
  private boolean isInsideEmptyParent(String column) {
    return ingestion.needsWholeRows()
        && inputNames.stream()
            .filter(name -> name.endsWith(ingestion.delimiter()) && column.startsWith(name))
            .anyMatch(parent -> inputNames.stream().filter(n -> n.startsWith(parent)).count() == 1);
  }

  private String near(String column) {
    List<String> matches = new ArrayList<>();
    for (String name : inputNames) {
      if (isNear(letters(column), letters(name))) {
        matches.add(name);
      }
    }
    return matches.isEmpty() ? "" : " (near matches: " + quote(matches) + ")";
  }

  private static boolean isNear(String left, String right) {
    int shorter = Math.min(left.length(), right.length());
    return (shorter >= 3 && (left.contains(right) || right.contains(left)))
        || new LevenshteinDistance(Math.min(3, (shorter + 2) / 3)).apply(left, right) >= 0;
  }

  private static String letters(String name) {
    return WantedColumns.fold(name).replaceAll("[_\\-. ]", "");
  }

  private static String quote(Collection<String> names) {
    String listed =
        names.stream()
            .distinct()
            .limit(MOST_LISTED)
            .map(name -> "'" + name + "'")
            .collect(Collectors.joining(", "));
    return names.isEmpty() ? "none" : names.size() > MOST_LISTED ? listed + " and more" : listed;
  }
}
