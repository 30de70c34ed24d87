package io.pinotext.benchmarks.soak;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.LongPredicate;
import java.util.function.LongUnaryOperator;

/** What the stream holds. Each value follows from its row's id, so the model stores no rows. */
final class EventModel {
  static final int USERS = 200;
  static final int VALUES = 20;
  static final long BEYOND_INT = 3_000_000_000L;
  static final long NEVER = Long.MAX_VALUE;

  private EventModel() {}

  static long user(long id) {
    return id * 7919 % USERS;
  }

  /**
   * A metric column at one moment of its life.
   *
   * @param filledFrom earlier rows have the default, 0
   * @param wideFrom from this row on, values are beyond INT
   */
  record Column(int number, String type, long filledFrom, long wideFrom) {
    String name() {
      return "m" + number;
    }

    long value(long id) {
      return id < filledFrom ? 0 : (id / 3 + number) % VALUES + (id < wideFrom ? 0 : BEYOND_INT);
    }
  }

  /** Key, count, sum and largest id of each group among the rows up to an id, in key order. */
  static List<List<Long>> groups(
      long lastId, LongPredicate filter, LongUnaryOperator key, LongUnaryOperator summed) {
    Map<Long, long[]> groups = new TreeMap<>();
    for (long id = 0; id <= lastId; id++) {
      if (filter.test(id)) {
        long[] group = groups.computeIfAbsent(key.applyAsLong(id), unused -> new long[3]);
        group[0]++;
        group[1] += summed.applyAsLong(id);
        group[2] = id;
      }
    }
    List<List<Long>> rows = new ArrayList<>();
    groups.forEach((value, group) -> rows.add(List.of(value, group[0], group[1], group[2])));
    return rows;
  }
}
