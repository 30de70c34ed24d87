package io.pinotext.mc2pinot.read;

import java.io.Serializable;

/**
 * How large some rows are, exactly or by estimate.
 *
 * @param storedBytes about what they take in a segment
 * @param workingBytes about the heap that it takes to index their most demanding column
 */
public record Footprint(long rows, long storedBytes, long workingBytes) implements Serializable {
  public static final Footprint NONE = new Footprint(0, 0, 0);

  /**
   * The heap for indexing a column whose values may all differ. Pinot's dictionary creator holds
   * each as a String, as bytes and in a hash table, on top of our own copy.
   */
  public static long workingBytes(long entries, long valueBytes, boolean dictionary) {
    return dictionary ? 120 * entries + 3 * valueBytes : 48 * entries + 3 * valueBytes / 2;
  }

  /** The share of this that some of its rows have. */
  public Footprint part(long someRows) {
    return new Footprint(someRows, storedBytes * someRows / rows, workingBytes * someRows / rows);
  }

  public Footprint plus(Footprint other) {
    return new Footprint(
        rows + other.rows, storedBytes + other.storedBytes, workingBytes + other.workingBytes);
  }
}
