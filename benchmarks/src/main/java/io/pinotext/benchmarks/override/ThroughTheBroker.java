package io.pinotext.benchmarks.override;

import io.pinotext.sandbox.BrokerClient;
import io.pinotext.sandbox.Role;
import io.pinotext.sandbox.Sandbox;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.apache.pinot.spi.utils.JsonUtils;

/**
 * Times the selective filter as a client sees it, on three tables that consume the same Kafka
 * topic: on a server with no agent, and on one with the agent without and with an override.
 */
public final class ThroughTheBroker {
  private static final List<String> TABLES = List.of("stock", "agent", "overridden");
  private static final int BATCH = 200_000;
  private static final int ROUNDS = 100;

  private ThroughTheBroker() {}

  public static void main(String[] arguments) {
    try (Sandbox sandbox =
        Sandbox.builder().agent(Role.SERVER_2, false).optimizingCompiler().start()) {
      fill(sandbox);
      BrokerClient broker = sandbox.broker();
      // A scan is slow enough to warm up in a few runs. The rest of the query path is not.
      for (int i = 0; i < 1000; i++) {
        milliseconds(broker, "overridden", i);
      }
      double[][] times = new double[TABLES.size()][ROUNDS];
      for (int round = -10; round < ROUNDS; round++) {
        for (int table = 0; table < TABLES.size(); table++) {
          times[table][Math.max(round, 0)] =
              milliseconds(broker, TABLES.get(table), 1009 * (round + 11));
        }
      }
      for (int table = 0; table < TABLES.size(); table++) {
        Arrays.sort(times[table]);
        System.out.printf(
            Locale.ROOT,
            "%-10s median %.1f ms, 90th percentile %.1f ms%n",
            TABLES.get(table),
            times[table][ROUNDS / 2],
            times[table][ROUNDS * 9 / 10]);
      }
    }
  }

  private static void fill(Sandbox sandbox) {
    sandbox.kafka().createTopic("clicks", 1);
    for (int from = 0; from < Clicks.ROWS; from += BATCH) {
      sandbox
          .kafka()
          .send(
              "clicks",
              IntStream.range(from, from + BATCH).mapToObj(ThroughTheBroker::message).toList());
    }
    String stream =
        sandbox
            .kafka()
            .streamConfigs("clicks")
            .replaceFirst("(threshold.rows\": ?\")\\d+", "$1" + (Clicks.ROWS + 1));
    for (String table : TABLES) {
      Role server = table.equals("stock") ? Role.SERVER_2 : Role.SERVER_1;
      sandbox.controller().addSchema(Clicks.schema(table));
      sandbox
          .controller()
          .addTable(Clicks.table(table, table.equals("overridden"), server.tenant(), stream));
      sandbox.broker().awaitValue("SELECT COUNT(*) FROM " + table, Clicks.ROWS);
      if (sandbox.controller().segments(table + "_REALTIME").size() != 1) {
        throw new IllegalStateException(table + " was committed, so its rows are not consuming");
      }
    }
  }

  private static String message(int i) {
    try {
      return JsonUtils.objectToString(Clicks.row(i, Clicks.USERS));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static double milliseconds(BrokerClient broker, String table, int user) {
    long start = System.nanoTime();
    Object sum = broker.query(Clicks.sumOfUser(table, user)).value();
    long elapsed = System.nanoTime() - start;
    if (!Double.valueOf(Clicks.expectedSum(user)).equals(sum)) {
      throw new IllegalStateException("Wrong answer from " + table + ": " + sum);
    }
    return elapsed / 1e6;
  }
}
