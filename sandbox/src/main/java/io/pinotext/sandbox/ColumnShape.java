package io.pinotext.sandbox;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Set;

/**
 * How a server holds one column of one segment.
 *
 * @param indexes by the names of Pinot's server API, such as {@code json-index}
 * @param metadata the column's metadata on disk; a missing node while the segment is consuming
 */
public record ColumnShape(boolean consuming, Set<String> indexes, JsonNode metadata) {
  public boolean dictionary() {
    return indexes.contains("dictionary");
  }

  public boolean invertedIndex() {
    return indexes.contains("inverted-index");
  }
}
