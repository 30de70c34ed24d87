package io.pinotext.mc2pinot.schedule;

import java.io.Serializable;
import java.util.Comparator;

/**
 * Where a block's rows belong. No two blocks of a shuffle have the same key.
 *
 * @param source the scatter task that emitted the block
 * @param firstRow how many rows of this partition that task had emitted before
 */
public record BlockKey(int partition, int source, long firstRow, int rows)
    implements Serializable, Comparable<BlockKey> {
  private static final Comparator<BlockKey> ORDER =
      Comparator.comparingInt(BlockKey::partition)
          .thenComparingInt(BlockKey::source)
          .thenComparingLong(BlockKey::firstRow);

  @Override
  public int compareTo(BlockKey other) {
    return ORDER.compare(this, other);
  }
}
