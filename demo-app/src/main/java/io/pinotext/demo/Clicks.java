package io.pinotext.demo;

import io.pinotext.sandbox.Answer;
import io.pinotext.sandbox.ColumnShape;
import io.pinotext.sandbox.Role;
import io.pinotext.sandbox.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/** The clicks table: fed by Kafka, with a consumingOverride on its raw userId column. */
final class Clicks {
  private static final int CLICKS = 5_000;
  private static final int USERS = 1_000;

  private final Sandbox sandbox;
  private final Path examples;

  Clicks(Sandbox sandbox, Path examples) {
    this.sandbox = sandbox;
    this.examples = examples;
  }

  void consumeAndCommit(Stage stage) throws IOException {
    sandbox.kafka().createTopic("clicks", 1);
    sandbox.kafka().send("clicks", IntStream.range(0, CLICKS).mapToObj(Clicks::message).toList());
    sandbox.controller().addSchema(Files.readString(examples.resolve("clicks.schema.json")));
    sandbox
        .controller()
        .addTable(
            Files.readString(examples.resolve("clicks.table.json"))
                .replace("localhost:9092", sandbox.kafka().address()));
    sandbox.broker().awaitValue("SELECT COUNT(*) FROM clicks", CLICKS);
    String segment = sandbox.controller().consumingSegments("clicks").get(0);

    stage.say("While " + segment + " is consuming, userId has:");
    show(stage, segment, true);
    sandbox.controller().forceCommit("clicks");
    stage.say("After a force commit, it has:");
    show(stage, segment, false);
  }

  private void show(Stage stage, String segment, boolean indexed) {
    ColumnShape shape = sandbox.server(Role.SERVER_1).shape("clicks_REALTIME", segment, "userId");
    stage.expect("a dictionary", shape.dictionary(), indexed);
    stage.expect("an inverted index", shape.invertedIndex(), indexed);
    Answer answer =
        stage.query(
            "SELECT COUNT(*) FROM clicks WHERE userId = 'user-7'",
            List.of(List.of((long) CLICKS / USERS)));
    stage.expect(
        "rows scanned by the filter",
        answer.json().path("numEntriesScannedInFilter").asInt(),
        indexed ? 0 : CLICKS);
  }

  private static String message(int click) {
    return "{\"userId\": \"user-%d\", \"page\": \"/item/%d\", \"clickTime\": %d}"
        .formatted(click % USERS, click % 50, 1_767_225_600_000L + click);
  }
}
