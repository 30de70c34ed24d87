package io.pinotext.mc2pinot.spark;

import io.pinotext.mc2pinot.schedule.BlockKey;
import java.io.Serializable;
import org.apache.spark.Partitioner;

/** A block's key, and the gather task that it goes to. Not a record, which Kryo cannot write. */
final class Address implements Serializable {
  private static final long serialVersionUID = 1L;

  private final int target;
  private final int partition;
  private final int source;
  private final long firstRow;
  private final int rows;

  Address(int target, BlockKey key) {
    this.target = target;
    this.partition = key.partition();
    this.source = key.source();
    this.firstRow = key.firstRow();
    this.rows = key.rows();
  }

  BlockKey key() {
    return new BlockKey(partition, source, firstRow, rows);
  }

  /** Makes each gather task a partition of Spark's. */
  static final class ByTarget extends Partitioner {
    private static final long serialVersionUID = 1L;

    private final int targets;

    ByTarget(int targets) {
      this.targets = targets;
    }

    @Override
    public int numPartitions() {
      return targets;
    }

    @Override
    public int getPartition(Object address) {
      return ((Address) address).target;
    }
  }
}
