package io.pinotext.mc2pinot.schedule;

import java.io.Serializable;

/** Says which gather tasks need a block. */
@FunctionalInterface
public interface Routing extends Serializable {
  /** Indexes into the list of gather tasks: one, or more when the block spans segments. */
  int[] targets(BlockKey key);
}
