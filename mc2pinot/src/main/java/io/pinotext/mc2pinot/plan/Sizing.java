package io.pinotext.mc2pinot.plan;

import io.pinotext.mc2pinot.read.Footprint;
import io.pinotext.mc2pinot.schedule.Capacity;
import java.io.Serializable;

/** Sizes segments so that they suit Pinot, fit the heap and keep every core busy. */
public record Sizing(Capacity capacity) implements Serializable {
  private static final long LARGEST_BYTES = 256L << 20;
  private static final long MOST_ROWS = 5_000_000;

  /** No segment is made smaller than this merely to use another core. */
  private static final long SMALLEST_BYTES = 24L << 20;

  private static final long BYTES_PER_SCATTER = 128L << 20;
  private static final int SCATTERS_PER_SLOT_AND_WAVE = 4;

  /** The heap for columns that wait to be indexed. The rest of them wait on disk. */
  public long waitingHeap() {
    return (long) (capacity.heapPerSlot() * 0.3);
  }

  /** The heap for rows that wait to fill a shuffle block. */
  public long blockHeap() {
    return Math.min(64 << 20, capacity.heapPerSlot() / 8);
  }

  /** The fewest segments that hold these rows. */
  public int fewestSegments(Footprint footprint) {
    long rows = footprint.rows();
    // Any table may have a dictionary of distinct numbers, if only as the result of a transform.
    long working =
        Math.max(footprint.workingBytes(), Footprint.workingBytes(rows, rows * Long.BYTES, true));
    double forHeap = working / (capacity.heapPerSlot() * 0.45);
    double forPinot =
        Math.max((double) rows / MOST_ROWS, (double) footprint.storedBytes() / LARGEST_BYTES);
    return (int) Math.max(1, Math.min(rows, Math.ceil(Math.max(forHeap, forPinot))));
  }

  /** At least {@code fewest}, and a whole number of rounds of the slots if that is not too many. */
  public int balanced(int fewest, Footprint footprint) {
    long rounds = (fewest + capacity.slots() - 1L) / capacity.slots();
    long most = Math.max(fewest, footprint.storedBytes() / SMALLEST_BYTES);
    return (int) Math.min(most, rounds * capacity.slots());
  }

  public int scatterTasks(Footprint footprint) {
    long bytes = Math.min(BYTES_PER_SCATTER, capacity.heapPerSlot());
    return balanced((int) (footprint.storedBytes() / bytes + 1), footprint);
  }

  /** In how many waves to run scatter tasks whose rows need not wait for each other. */
  public int waves(int scatterTasks) {
    return Math.max(1, scatterTasks / (SCATTERS_PER_SLOT_AND_WAVE * capacity.slots()));
  }
}
