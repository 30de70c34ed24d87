package io.pinotext.it.backfill;

import static io.pinotext.it.backfill.ControllerProxy.PUSH;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinotext.standins.Operation;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.pinot.spi.utils.JsonUtils;

/** What a load replaces, and what it refuses to. */
public class RerunIT extends SideBySide {
  @Case
  void aRerunWithFewerSegmentsOrOtherDaysLeavesNoneOfTheOldRows(Scene scene) throws IOException {
    scene.createTable("{\"segmentsConfig\": {\"replication\": \"2\"}}");
    Watcher watcher = scene.watch();
    scene.rows(1, 40).run("--segment-count=4").succeeds();
    assertThat(scene.liveSegments()).hasSize(4);
    assertThat(watcher.answers()).containsExactly("", "v1:40");
    scene.rows(2, 30).run("--segment-count=1").succeeds().says("replacing 4 segments");
    assertThat(watcher.answers()).containsExactly("", "v1:40", "v2:30");
    scene.rows(3, 20, Scene.TODAY - 400).run().succeeds();
    assertThat(watcher.answers()).containsExactly("", "v1:40", "v2:30", "v3:20");
    scene.assertNothingIsLeft();
  }

  @Case
  void aRerunReplacesWhatOptimusWroteButNotALongerKey(Scene scene) throws IOException {
    scene.createTable();
    scene.upload(scene.tableWithType() + "_a_0", 1, 5);
    scene.upload(scene.tableWithType() + "_a_1", 1, 5);
    scene.upload(scene.tableWithType() + "_a_1_0", 7, 7);
    scene.awaitVisible("v1:10 v7:7");
    scene.rows(2, 20).run().succeeds();
    assertThat(scene.visible()).isEqualTo("v2:20 v7:7");
    scene.rows(8, 8).run("--key=a_1").succeeds();
    scene.rows(3, 30).run().succeeds();
    assertThat(scene.visible()).isEqualTo("v3:30 v8:8");
  }

  @Case
  void noRowsReplaceGoodOnesOnlyWhenAllowed(Scene scene) throws IOException {
    scene.createTable().rows(1, 20).run().succeeds();
    scene.rows(2, 0).run().exits(3).says("--allow-empty", "The table is unchanged.");
    assertThat(scene.visible()).isEqualTo("v1:20");
    scene.run("--allow-empty").succeeds();
    assertThat(scene.visible()).isEmpty();
    scene.assertNothingIsLeft();
    scene.rows(3, 30).run().succeeds();
    assertThat(scene.visible()).isEqualTo("v3:30");
  }

  @Case
  void rowsThatRetentionWouldPurgeNeedAFlag(Scene scene) throws IOException {
    scene.createTable(
        "{\"segmentsConfig\": {\"retentionTimeUnit\": \"DAYS\", \"retentionTimeValue\": \"30\"}}");
    scene.rows(1, 20, Scene.TODAY - 40).run().exits(3).says("30 DAYS", "--allow-expired");
    assertThat(scene.proxy.requests(PUSH)).isEmpty();
    scene.run("--resume", "--allow-expired").succeeds();
    assertThat(scene.visible()).isEqualTo("v1:20");
  }

  @Case
  void aMissingColumnPublishesNothingUnlessAllowed(Scene scene) throws IOException {
    scene
        .createTable()
        .query("SELECT 1 AS order_id, 1 AS loadVersion, " + Scene.TODAY + " AS orderDay");
    scene.run().exits(3).says("orderId", "order_id");
    assertThat(scene.proxy.requests(PUSH)).isEmpty();
    scene.run("--resume", "--allow-missing-column=orderId").succeeds();
    assertThat(scene.visible()).isEqualTo("v1:1");
    assertThat(scene.maxCompute.instances()).hasSize(1);
  }

  @Case
  void everyProblemIsFoundBeforeThePaidExport(Scene scene) throws IOException {
    scene.createTable().rows(1, 20).file("PINOT__CUSTOM_PAYLOAD_TEMPLATE_PATH", "x".repeat(5000));
    scene.deepStore.faults().deny(Operation.PUT);
    scene.exportStore.faults().deny(Operation.LIST);
    scene.variables.remove("MC__OSS_ROLE_ARN");
    scene
        .run("--schema-name=missing")
        .exits(2)
        .says(
            "4 KB",
            "PINOT__DEEP_STORAGE_OSS_SERVICE_ACCOUNT",
            "MC__OSS_SERVICE_ACCOUNT",
            "MC__OSS_ROLE_ARN",
            "no schema missing");
    scene.run("--table=missing").exits(2).says("no table missing");
    assertThat(scene.maxCompute.instances()).isEmpty();
  }

  @Case
  void aDryRunPrintsTheSqlAndChangesNothing(Scene scene) throws IOException {
    scene.createTable().rows(1, 20);
    scene.run("--dry-run").succeeds().says("UNLOAD FROM (", "range(20)", "export_a/", "METADATA");
    assertThat(scene.maxCompute.instances()).isEmpty();
    scene.assertNothingIsLeft();
  }

  @Case
  void aKeyThatAMinionMergedIsRefusedEvenOnceLineageHasForgotten(Scene scene) throws IOException {
    scene.createTable("{\"task\": {\"taskTypeConfigsMap\": {\"MergeRollupTask\": {}}}}");
    scene.rows(1, 20).run().succeeds();
    String merged = "merged_daily_1_0_" + scene.table + "_0";
    Map<String, List<String>> merge =
        Map.of("segmentsFrom", scene.liveSegments(), "segmentsTo", List.of(merged));
    String entry =
        scene
            .post("/startReplaceSegments", JsonUtils.objectToString(merge))
            .path("segmentLineageEntryId")
            .asText();
    scene.rows(2, 30, Scene.TODAY - 100).run().exits(2).says("being merged into " + merged);

    scene.upload(merged, 1, 20);
    scene.post("/endReplaceSegments?segmentLineageEntryId=" + entry, "{}");
    scene.run().exits(2).says("were merged into " + merged);

    scene.sweepLineage();
    scene.run().exits(2).says("may have been merged into " + merged);
    assertThat(scene.maxCompute.instances()).hasSize(1);

    // Another key is refused only where the merged segment covers its days.
    scene.run("--key=b").succeeds();
    scene.rows(3, 40).run("--key=c").exits(2).says("--allow-merged");
    scene.run("--key=c", "--resume", "--allow-merged").succeeds();
    scene.rows(4, 50).run("--key=c").succeeds();
    assertThat(scene.visible()).isEqualTo("v1:20 v2:30 v4:50");
  }
}
