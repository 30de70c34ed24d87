package io.pinotext.mc2pinot.plan;

import static java.util.Objects.requireNonNull;

import io.pinotext.mc2pinot.read.Footprint;
import io.pinotext.mc2pinot.schedule.BlockKey;
import io.pinotext.mc2pinot.schedule.Routing;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Divides each partition's rows evenly among its segments, once their number is known. A key that
 * holds half the rows thus gets half the segments.
 */
public final class ShufflePlan implements Routing {
  private static final long serialVersionUID = 1L;

  /**
   * One segment's rows, counted within its partition in input order.
   *
   * @param sourceOffsets how many rows of the partition come before each source's
   */
  public record Range(int partition, long from, long to, List<Long> sourceOffsets)
      implements Serializable {}

  private static final class Partition implements Serializable {
    private static final long serialVersionUID = 1L;

    final List<Long> sourceOffsets = new ArrayList<>();
    Footprint footprint = Footprint.NONE;
    int firstSegment;
    int segments;

    double rowsPerSegment() {
      return (double) footprint.rows() / segments;
    }

    long boundary(long segment) {
      return footprint.rows() * segment / segments;
    }

    int segmentOf(long row) {
      return (int) (((row + 1) * segments - 1) / footprint.rows());
    }
  }

  private final TreeMap<Integer, Partition> partitions = new TreeMap<>();

  /**
   * @param sources what each scatter task emitted, by partition
   * @param segmentCount as the user asked, or 0
   */
  public ShufflePlan(List<Map<Integer, Footprint>> sources, int segmentCount, Sizing sizing) {
    for (Map<Integer, Footprint> source : sources) {
      source.keySet().forEach(id -> partitions.computeIfAbsent(id, key -> new Partition()));
    }
    Footprint total = Footprint.NONE;
    int count = 0;
    for (Map.Entry<Integer, Partition> entry : partitions.entrySet()) {
      Partition partition = entry.getValue();
      for (Map<Integer, Footprint> source : sources) {
        partition.sourceOffsets.add(partition.footprint.rows());
        partition.footprint =
            partition.footprint.plus(source.getOrDefault(entry.getKey(), Footprint.NONE));
      }
      partition.segments = segmentCount > 0 ? 1 : sizing.fewestSegments(partition.footprint);
      total = total.plus(partition.footprint);
      count += partition.segments;
    }
    long wanted = segmentCount > 0 ? segmentCount : sizing.balanced(count, total);
    splitLargest(Math.min(wanted, total.rows()) - count);
    int next = 0;
    for (Partition partition : partitions.values()) {
      partition.firstSegment = next;
      next += partition.segments;
    }
  }

  private void splitLargest(long times) {
    Comparator<Partition> bySize = Comparator.comparingDouble(Partition::rowsPerSegment);
    PriorityQueue<Partition> queue = new PriorityQueue<>(bySize.reversed());
    queue.addAll(partitions.values());
    for (long i = 0; i < times; i++) {
      Partition largest = queue.remove();
      largest.segments++;
      queue.add(largest);
    }
  }

  /** One for each segment, in order of sequence. */
  public List<Range> ranges() {
    List<Range> ranges = new ArrayList<>();
    partitions.forEach(
        (id, partition) -> {
          for (int i = 0; i < partition.segments; i++) {
            ranges.add(
                new Range(
                    id,
                    partition.boundary(i),
                    partition.boundary(i + 1L),
                    partition.sourceOffsets));
          }
        });
    return ranges;
  }

  @Override
  public int[] targets(BlockKey key) {
    Partition partition = requireNonNull(partitions.get(key.partition()));
    long first = partition.sourceOffsets.get(key.source()) + key.firstRow();
    return IntStream.rangeClosed(
            partition.firstSegment + partition.segmentOf(first),
            partition.firstSegment + partition.segmentOf(first + key.rows() - 1))
        .toArray();
  }
}
