package io.pinotext.benchmarks.soak;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinotext.sandbox.Answer;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;

/** Counts what happened in a soak, and judges the answers. */
final class Tally {
  private static final int FAULTS_SHOWN = 20;

  /**
   * Pinot's codes for a server or segment that is out of reach, which are its right answer while a
   * server is dead or a segment is on the move.
   */
  private static final Set<Integer> OUT_OF_REACH = Set.of(210, 230, 235, 305, 400, 425, 427);

  private final Map<String, Long> counts = new ConcurrentSkipListMap<>();
  private final AtomicInteger faults = new AtomicInteger();

  void count(String what) {
    count(what, 1);
  }

  void count(String what, long times) {
    counts.merge(what, times, Long::sum);
  }

  void fault(String what, String detail) {
    count("FAULT: " + what);
    if (faults.incrementAndGet() <= FAULTS_SHOWN) {
      System.out.println("FAULT: " + what + ": " + detail);
    }
  }

  /** Whether the answer claims to be whole. One that does not must have a good reason. */
  boolean isComplete(String sql, Answer answer) {
    if (answer.complete()) {
      return true;
    }
    JsonNode errors = answer.json().path("exceptions");
    List<Integer> codes =
        errors.valueStream().map(e -> e.path("errorCode").asInt()).distinct().sorted().toList();
    if (!codes.isEmpty() && OUT_OF_REACH.containsAll(codes)) {
      count("answers marked incomplete, with error codes " + codes);
    } else {
      fault("failed queries", sql + " gave " + errors);
    }
    return false;
  }

  void judge(String table, String sql, List<List<Long>> actual, List<List<Long>> expected) {
    if (actual.equals(expected)) {
      count("right answers from " + table);
    } else {
      fault("wrong answers from " + table, sql + " gave " + actual + ", not " + expected);
    }
  }

  /** The rows as whole numbers, whichever numeric type the columns have by now. */
  static List<List<Long>> numbers(Answer answer) {
    return answer.rows().stream()
        .map(row -> row.stream().map(v -> new BigDecimal(v.toString()).longValueExact()).toList())
        .toList();
  }

  boolean passed() {
    return faults.get() == 0;
  }

  void print() {
    counts.forEach((what, count) -> System.out.printf("%,12d  %s%n", count, what));
  }
}
