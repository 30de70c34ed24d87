package io.pinotext.it.override;

import static org.assertj.core.api.Assertions.assertThat;

import io.pinotext.it.SharedSandbox;
import io.pinotext.sandbox.ColumnShape;
import io.pinotext.sandbox.Reply;
import io.pinotext.sandbox.Role;
import io.pinotext.sandbox.Sandbox;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.testng.annotations.AfterClass;
import org.testng.annotations.BeforeClass;
import org.testng.annotations.Test;

/** One table's life: with the agent everywhere, on one replica, and at last nowhere. */
public class OverrideRolloutIT {
  private Sandbox sandbox;
  private Clicks clicks;
  private Clicks migrated;
  private final List<String> committed = new ArrayList<>();

  @BeforeClass
  public void addTables() throws Exception {
    sandbox = SharedSandbox.get();
    clicks = new Clicks(sandbox, "overrideRollout");
    sandbox.controller().addTable(clicks.table(Clicks.OVERRIDE));
    migrated = new Clicks(sandbox, "overrideMigrated");
    sandbox.controller().addTable(migrate(migrated.table(Clicks.OVERRIDE)));
  }

  @AfterClass(alwaysRun = true)
  public void putTheAgentBack() {
    Stream.of(Role.values()).forEach(role -> sandbox.node(role).agent(true));
    sandbox.restart(Role.values());
    Stream.of(clicks, migrated).filter(Objects::nonNull).forEach(Clicks::close);
  }

  /** One test, so that no other class runs on the shared cluster between its steps. */
  @Test
  public void segmentsAndAnswersAreTheSameAtEveryStep() {
    withTheAgentEverywhere();
    withOneServerRestartedAndTheOtherWithoutTheAgent();
    withNoAgentAtAll();
  }

  private void withTheAgentEverywhere() {
    for (Clicks table : List.of(clicks, migrated)) {
      table.ingest();
      table.assertIndexedWhileConsuming(true, Role.SERVERS);
    }
    ColumnShape control = clicks.shape(Role.SERVER_1, clicks.consumingSegment(), "page");
    assertThat(control.indexes()).containsExactlyInAnyOrder("dictionary", "forward-index");

    commitAndCheck();
  }

  private void withOneServerRestartedAndTheOtherWithoutTheAgent() {
    sandbox.node(Role.SERVER_2).agent(false);
    restart(Role.SERVER_1, Role.SERVER_2);

    clicks.ingest();
    clicks.assertIndexedWhileConsuming(true, List.of(Role.SERVER_1));
    clicks.assertIndexedWhileConsuming(false, List.of(Role.SERVER_2));
    commitAndCheck();
  }

  private void withNoAgentAtAll() {
    Stream.of(Role.values()).forEach(role -> sandbox.node(role).agent(false));
    restart(Role.values());

    for (Clicks table : List.of(clicks, migrated)) {
      table.ingest();
      table.assertIndexedWhileConsuming(false, Role.SERVERS);
    }
    commitAndCheck();

    // A stock controller hides the property, and erases it with the first write. It keeps a tier.
    assertThat(clicks.stored().toString()).doesNotContain("consumingOverride");
    assertThat(inZooKeeper(clicks)).contains("consumingOverride");
    Reply update =
        sandbox.controller().put("/tables/" + clicks.name, clicks.table(Clicks.OVERRIDE)).ok();
    assertThat(update.json().path("unrecognizedProperties").toString())
        .contains("consumingOverride");
    assertThat(inZooKeeper(clicks)).doesNotContain("consumingOverride");

    sandbox.controller().updateTable(migrated.stored().toString());
    assertThat(
            migrated
                .stored()
                .at("/fieldConfigList/0/tierOverwrites/consuming/encodingType")
                .asText())
        .isEqualTo("DICTIONARY");
  }

  private void commitAndCheck() {
    String segment = clicks.commit();
    committed.add(segment);
    clicks.assertRawOnDisk(segment);
    assertThat(clicks.indexFile(Role.SERVER_1, segment))
        .hasSameBinaryContentAs(clicks.indexFile(Role.SERVER_2, segment));
    clicks.checkAnswers();
  }

  private void restart(Role... roles) {
    sandbox.restart(roles);
    sandbox.controller().awaitServing(clicks.name + "_REALTIME");
    sandbox.controller().awaitServing(migrated.name + "_REALTIME");
    committed.forEach(clicks::assertRawOnDisk);
    clicks.checkAnswers();
  }

  private String inZooKeeper(Clicks table) {
    String cluster =
        sandbox.controller().get("/cluster/info").ok().json().path("clusterName").asText();
    return sandbox
        .controller()
        .get(
            "/zk/get?path=/" + cluster + "/PROPERTYSTORE/CONFIGS/TABLE/" + table.name + "_REALTIME")
        .ok()
        .body();
  }

  private String migrate(String tableConfig) throws Exception {
    Path file = Files.writeString(sandbox.directory().resolve("to-migrate.json"), tableConfig);
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-jar",
                SharedSandbox.ROOT.resolve("agent/target/pinot-ext-agent.jar").toString(),
                "migrate",
                file.toString())
            .start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }
}
