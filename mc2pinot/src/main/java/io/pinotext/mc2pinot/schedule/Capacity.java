package io.pinotext.mc2pinot.schedule;

import java.io.Serializable;

/**
 * What a scheduler has to offer.
 *
 * @param slots how many tasks compute at once
 * @param heapPerSlot bytes of heap that one task's data may fill
 */
public record Capacity(int slots, long heapPerSlot) implements Serializable {
  private static final long HEAP_FOR_CODE = 48L << 20;
  private static final long LEAST_HEAP_PER_SLOT = 160L << 20;

  /** The capacity of one JVM. A small heap uses fewer than all the cores. */
  public static Capacity ofJvm(int cores, long maxHeap) {
    long heap = Math.max(maxHeap - HEAP_FOR_CODE, maxHeap / 4);
    int slots = (int) Math.max(1, Math.min(cores, heap / LEAST_HEAP_PER_SLOT));
    return new Capacity(slots, heap / slots);
  }
}
