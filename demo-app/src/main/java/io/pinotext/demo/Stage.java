package io.pinotext.demo;

import io.pinotext.sandbox.Answer;
import io.pinotext.sandbox.BrokerClient;
import java.util.List;

/** Prints what the demo does and finds, and stops it at a result that is not the expected one. */
final class Stage {
  private final BrokerClient broker;

  Stage(BrokerClient broker) {
    this.broker = broker;
  }

  void act(String title) {
    System.out.printf("%n== %s%n", title);
  }

  void say(String text) {
    System.out.printf("%n%s%n", text);
  }

  void expect(String what, Object found, Object expected) {
    System.out.printf("  %s: %s%n", what, found);
    require(what, found, expected);
  }

  Answer query(String sql, List<List<Object>> expected) {
    System.out.printf("%n  %s%n", sql);
    Answer answer = broker.query(sql);
    print(answer.columnNames());
    print(answer.columnTypes());
    answer.rows().forEach(Stage::print);
    require(sql, answer.rows(), expected);
    return answer;
  }

  private static void print(List<?> cells) {
    System.out.print("  ");
    cells.forEach(cell -> System.out.printf("%14s", cell));
    System.out.println();
  }

  private static void require(String what, Object found, Object expected) {
    if (!found.equals(expected)) {
      throw new IllegalStateException(what + " gave " + found + ", not " + expected);
    }
  }
}
