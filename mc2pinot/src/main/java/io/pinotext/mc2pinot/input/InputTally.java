package io.pinotext.mc2pinot.input;

import java.io.Serializable;
import java.util.HashSet;
import java.util.Set;

/**
 * What became of some input.
 *
 * @param read rows in the input
 * @param unnested rows that unnesting added to those
 * @param filtered rows that the table's filter dropped
 * @param columns the input's column names
 */
public record InputTally(long read, long unnested, long filtered, Set<String> columns)
    implements Serializable {
  public static final InputTally NONE = new InputTally(0, 0, 0, Set.of());

  public InputTally {
    columns = Set.copyOf(columns);
  }

  public InputTally plus(InputTally other) {
    Set<String> allColumns = new HashSet<>(columns);
    allColumns.addAll(other.columns);
    return new InputTally(
        read + other.read, unnested + other.unnested, filtered + other.filtered, allColumns);
  }
}
