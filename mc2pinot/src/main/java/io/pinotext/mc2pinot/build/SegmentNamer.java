package io.pinotext.mc2pinot.build;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Names segments. The same arguments must give the same name, and different ones another. */
@FunctionalInterface
public interface SegmentNamer extends Serializable {
  /**
   * @param sequence counts from 0 over the whole run
   * @param partition the one partition that the segment holds, or null in an unpartitioned table
   */
  String name(int sequence, @Nullable Integer partition);
}
