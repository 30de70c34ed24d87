package io.pinotext.it.backfill;

import static io.pinotext.it.backfill.ControllerProxy.ALWAYS;
import static io.pinotext.it.backfill.ControllerProxy.PUSH;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinotext.it.backfill.ControllerProxy.Effect;
import java.io.IOException;
import java.util.List;

/** Backfills into tables that a stream feeds too. */
public class RealtimeIT extends SideBySide {
  private static final String UPSERT =
      """
      , "upsertConfig": {"mode": "FULL"}, "routing": {"instanceSelectorType": "strictReplicaGroup"}
      """;

  /** Two partitions by even and odd id. The stream has version 0 of ids 1 and 100, from today. */
  private static void createTable(Scene scene, String more) throws IOException {
    scene.sandbox.kafka().createTopic(scene.table, 2);
    scene.createTable(
        """
        {"tableType": "REALTIME",
         "tableIndexConfig": {"streamConfigs": %s, "segmentPartitionConfig": {"columnPartitionMap":
           {"orderId": {"functionName": "Modulo", "numPartitions": 2}}}}%s}"""
            .formatted(scene.sandbox.kafka().streamConfigs(scene.table), more));
    stream(scene, 1, 0);
    stream(scene, 100, 0);
    scene.awaitVisible("v0:2");
  }

  private static void stream(Scene scene, int id, int version) {
    String row = "{\"orderId\": %d, \"loadVersion\": %d, \"orderDay\": %d}";
    scene
        .sandbox
        .kafka()
        .send(scene.table, id % 2, List.of(row.formatted(id, version, Scene.TODAY)));
  }

  @Case
  void aRealtimeTableIsBackfilledAtOnceBesideItsStream(Scene scene) throws IOException {
    createTable(scene, "");
    Watcher watcher = scene.watch();
    scene.rows(1, 20).run().succeeds();
    assertThat(watcher.answers()).containsExactly("v0:2", "v0:2 v1:20");
    scene.rows(2, 30).run("--segment-count=4").succeeds();
    assertThat(watcher.answers()).containsExactly("v0:2", "v0:2 v1:20", "v0:2 v2:30");
    scene.assertNothingIsLeft();
  }

  @Case
  void anUpsertTableKeepsWhatWasPushedAndARerunFinishesTheJob(Scene scene) throws IOException {
    createTable(scene, UPSERT);
    scene.rows(1, 20, Scene.TODAY + 1).run().exits(2).says("--allow-non-atomic");
    assertThat(scene.maxCompute.instances()).isEmpty();
    scene.variables.put("PINOT__ALLOW_NON_ATOMIC", "true");

    // Both segments arrive, and supersede the stream's id 1, before the run fails.
    scene.proxy.spoil(ControllerProxy.LOAD, Effect.FAIL, 0, ALWAYS);
    scene.run("--retries=0").exits(4).says("a rerun finishes it");
    scene.awaitVisible("v0:1 v1:20");
    scene.sweepLineage();
    assertThat(scene.visible()).isEqualTo("v0:1 v1:20");

    scene.clearFaults();
    scene.rows(2, 10, Scene.TODAY + 1).run().succeeds();
    assertThat(scene.visible()).isEqualTo("v0:1 v2:10");
    scene.assertNothingIsLeft();
  }

  @Case
  void anUpsertRerunWinsEvenWithEarlierTimesAndTheStreamStillSupersedesIt(Scene scene)
      throws IOException {
    createTable(scene, UPSERT);
    scene.variables.put("PINOT__ALLOW_NON_ATOMIC", "true");
    scene.rows(1, 20, Scene.TODAY - 1).run().succeeds();
    assertThat(scene.visible()).isEqualTo("v0:2 v1:19");

    scene.proxy.spoil(PUSH, Effect.FAIL, 1, ALWAYS);
    scene.rows(2, 20, Scene.TODAY - 2).run("--retries=0", "--push-threads=1").exits(4);
    scene.clearFaults();
    scene.run("--resume").succeeds();
    assertThat(scene.visible()).isEqualTo("v0:2 v2:19");

    stream(scene, 2, 3);
    stream(scene, 3, 3);
    scene.awaitVisible("v0:2 v2:17 v3:2");
  }
}
