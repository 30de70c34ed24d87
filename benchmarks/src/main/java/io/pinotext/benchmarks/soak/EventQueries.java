package io.pinotext.benchmarks.soak;

import io.pinotext.benchmarks.soak.EventModel.Column;
import io.pinotext.sandbox.Answer;
import io.pinotext.sandbox.BrokerClient;
import java.util.List;
import java.util.Random;
import java.util.function.BiPredicate;

/** Asks random questions of the Kafka-fed table, and checks the answers against the model. */
record EventQueries(BrokerClient broker, Events events, Tally tally, Random random) {
  private record Filter(String sql, BiPredicate<Column, Long> keeps) {}

  void askOne() {
    // Half go to the newest column, whose type is changing under the query.
    int count = events.columns().size();
    int number = random.nextBoolean() ? count - 1 : random.nextInt(count);
    String name = events.columns().get(number).name();
    Filter filter = filter(name);
    boolean byUser = random.nextBoolean();
    String sql =
        "SELECT %1$s, COUNT(*), SUM(%2$s), MAX(id) FROM events WHERE %3$s GROUP BY %1$s ORDER BY %1$s LIMIT 1000"
            .formatted(byUser ? "userId" : name, name, filter.sql());
    long owed = events.lastOwedId();

    Answer answer = broker.query(sql);

    if (tally.isComplete(sql, answer)) {
      List<List<Long>> rows = Tally.numbers(answer);
      long lastId = rows.stream().mapToLong(row -> row.get(3)).reduce(owed, Math::max);
      // Read after the answer, so that it describes every row that the answer can hold.
      Column column = events.columns().get(number);
      tally.judge(
          Events.TABLE,
          sql,
          rows,
          EventModel.groups(
              lastId,
              id -> filter.keeps().test(column, id),
              byUser ? EventModel::user : column::value,
              column::value));
    }
  }

  private Filter filter(String name) {
    long user = random.nextInt(EventModel.USERS);
    long value =
        random.nextInt(EventModel.VALUES) + (random.nextBoolean() ? EventModel.BEYOND_INT : 0);
    return switch (random.nextInt(5)) {
      case 0 -> new Filter("id >= 0", (column, id) -> true);
      case 1 -> new Filter("userId = " + user, (column, id) -> EventModel.user(id) == user);
      case 2 -> new Filter(name + " = " + value, (column, id) -> column.value(id) == value);
      case 3 -> new Filter(name + " > " + value, (column, id) -> column.value(id) > value);
      default -> new Filter(name + " < " + value + ".5", (column, id) -> column.value(id) <= value);
    };
  }
}
