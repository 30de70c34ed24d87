package io.pinotext.it.backfill;

import static io.pinotext.it.backfill.ControllerProxy.PUSH;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinotext.it.backfill.Command.Outcome;
import io.pinotext.sandbox.Role;
import io.pinotext.standins.GcsStandIn;
import io.pinotext.standins.Operation;
import io.pinotext.standins.S3StandIn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.pinot.spi.utils.JsonUtils;

/** Each deep store and push mode. */
public class StoresIT extends SideBySide {
  private static final String ON_FIRST_SERVER =
      "{\"tenants\": {\"server\": \"" + Role.SERVER_1.tenant() + "\"}}";

  @Case
  void theVariablesOfOptimusAloneRunTheWholeFlow(Scene scene) throws IOException {
    scene.createTable(ON_FIRST_SERVER);
    scene
        .variables
        .keySet()
        .removeAll(List.of("PINOT__TABLE_NAME", "PINOT__SEGMENT_COUNT", "PINOT__WORK_DIR"));
    scene.variables.put("MC__SERVICE_ACCOUNT", scene.maxCompute.stsCredentialsJson());
    scene.variables.put("MC__OSS_SERVICE_ACCOUNT", scene.exportStore.stsCredentialsJson());
    scene
        .file("PINOT__SCHEMA_FILE_PATH", scene.schema())
        .file("PINOT__TABLE_CONFIG_FILE_PATH", scene.config())
        .file("PINOT__CUSTOM_HEADERS_PATH", "{\"Authorization\": \"Bearer hunter2\"}")
        .query(
            """
            -- Today's orders; nothing else.
            SET odps.sql.allow.fullscan=true;
            WITH ids AS (SELECT range::INT AS orderId FROM range(20))
            SELECT orderId, 1 AS loadVersion, %d AS orderDay FROM ids;
            """
                .formatted(Scene.TODAY));

    Outcome outcome = scene.spawn().await().succeeds().says("Published 20 rows");

    assertThat(scene.visible()).isEqualTo("v1:20");
    assertThat(outcome.log()).doesNotContain("hunter2", "SELECT", "secret", "token");
    assertThat(scene.proxy.requests(""))
        .allSatisfy(
            call ->
                assertThat(call.headers().get("Authorization")).containsExactly("Bearer hunter2"));
    assertThat(scene.proxy.requests(PUSH))
        .singleElement()
        .satisfies(
            push -> {
              assertThat(push.headers().getFirst("UPLOAD_TYPE")).isEqualTo("METADATA");
              assertThat(push.headers().getFirst("COPY_SEGMENT_TO_DEEP_STORE")).isEqualTo("true");
              assertThat(push.headers().getFirst("DOWNLOAD_URI"))
                  .matches(
                      "oss://%s/segments/%1$s_OFFLINE/segments_a/[^/]+/[^/]+\\.tar\\.gz"
                          .formatted(scene.table));
            });
    scene.assertNothingIsLeft();
    assertAnotherServerCanDownload(scene, "v1:20");
  }

  @Case
  void aLocalDeepStoreIsPushedByFileAndEmptied(Scene scene) throws IOException {
    Path staging = scene.folder.resolve("staging");
    scene.createTable(ON_FIRST_SERVER).rows(1, 20);
    scene.run("--deep-store", staging.toUri().toString(), "--format=json").succeeds();
    assertThat(staging).isEmptyDirectory();
    assertThat(scene.folder.resolve("work")).isEmptyDirectory();
    assertAnotherServerCanDownload(scene, "v1:20");
  }

  @Case
  void theSameRowsGoInByEachModeInTurnWithTheirPayload(Scene scene) throws IOException {
    scene.createTable(ON_FIRST_SERVER).rows(1, 2000);
    scene.file(
        "PINOT__CUSTOM_PAYLOAD_TEMPLATE_PATH",
        "{\"é\":\n\"${tableName} ${segmentName} ${inputRecordCount} ${outputRecordCount}\"}");
    for (String mode : List.of("uri", "metadata", "file")) {
      scene.run("--segment-count=1", "--push-mode", mode).succeeds();
      assertThat(scene.visible()).isEqualTo("v1:2000");
      String segment = scene.liveSegments().get(0);
      String payload =
          mode.equals("uri")
              ? scene.proxy.requests(PUSH).get(0).body()
              : JsonUtils.stringToJsonNode(
                      scene.get("/zkmetadata").path(segment).path("custom.map").asText())
                  .path("mc2pinot.payload")
                  .asText();
      assertThat(payload)
          .isEqualTo("{\"é\":\n\"%s %s 2000 2000\"}", scene.tableWithType(), segment);
      scene.assertNothingIsLeft();
    }
    assertAnotherServerCanDownload(scene, "v1:2000");
  }

  @Case
  void withoutTheCopyOnlyTheLiveArchivesStay(Scene scene) throws IOException {
    scene.createTable(ON_FIRST_SERVER).variables.put("PINOT__DEEP_STORAGE_COPY", "false");
    scene.rows(1, 20).run().succeeds();
    Watcher watcher = scene.watch();
    scene.rows(2, 30).run().succeeds();
    assertThat(watcher.answers()).containsExactly("v1:20", "v2:30");
    assertOnlyLiveArchivesAreLeft(scene, "oss");
    assertAnotherServerCanDownload(scene, "v2:30");
  }

  @Case
  void s3WorksByUriAndAsTheLiveCopy(Scene scene) throws IOException {
    S3StandIn s3 = scene.own(S3StandIn.start(scene.sandbox.objectStore()));
    scene.variables.put("PINOT__DEEP_STORAGE_S3_SERVICE_ACCOUNT", s3.credentialsJson());
    loadsThrough(scene, "s3");
  }

  @Case
  void gcsWorksByUriAndAsTheLiveCopy(Scene scene) throws IOException {
    GcsStandIn gcs = scene.own(GcsStandIn.start(scene.sandbox.objectStore()));
    scene.variables.put("PINOT__DEEP_STORAGE_GCS_SERVICE_ACCOUNT", gcs.credentialsJson());
    loadsThrough(scene, "gs");
  }

  private static void loadsThrough(Scene scene, String scheme) throws IOException {
    scene.variables.put("PINOT__DEEP_STORAGE_URI", scheme + "://" + scene.table + "/segments/");
    scene.createTable(ON_FIRST_SERVER).rows(1, 20).run("--push-mode=uri").succeeds();
    scene.assertNothingIsLeft();

    // The controller's own folder is on OSS. Preflight finds that if it may ask, or else the push.
    scene.rows(2, 30).run().exits(2).says("PINOT__DEEP_STORAGE_COPY=false");
    assertThat(scene.maxCompute.instances()).hasSize(1);
    scene.proxy.spoil("/appconfigs", ControllerProxy.Effect.FAIL, 0, 1);
    scene.run().exits(2).says("PINOT__DEEP_STORAGE_COPY=false", "Could not push");
    assertThat(scene.visible()).isEqualTo("v1:20");

    scene.run("--resume", "--deep-store-copy=false").succeeds();
    assertOnlyLiveArchivesAreLeft(scene, scheme);
    assertAnotherServerCanDownload(scene, "v2:30");
  }

  @Case
  void segmentsThatNoServerCanFetchAreNotPublished(Scene scene) throws IOException {
    scene.createTable().rows(1, 20);
    scene
        .run("--deep-store-copy=false", "--download-uri=oss://" + scene.table + "/elsewhere")
        .exits(4)
        .says("failed to load", "The table is unchanged.");
    assertThat(scene.liveSegments()).isEmpty();
  }

  @Case
  void othersFilesInTheSameBucketAreNeitherReadNorDeleted(Scene scene) throws IOException {
    String key = scene.table + "_OFFLINE/";
    List<String> others =
        List.of(
            key + "export_a/20270101T000000-ffffff000000/of-another-cluster",
            key + "export_a/loose",
            key + "segments_a-0badf00d/of-optimus.tar.gz",
            key + "segments_a_1/of-another-key",
            "readme");
    for (String other : others) {
      Files.createDirectories(scene.bucket.resolve(other).getParent());
      Files.writeString(scene.bucket.resolve(other), "not Parquet");
    }
    scene.maxCompute.odpsLayout(true);
    scene.createTable().rows(1, 20);
    scene
        .run(
            "--export-uri=oss://oss-cn-hangzhou.aliyuncs.com/" + scene.table,
            "--deep-store=oss://" + scene.table)
        .succeeds();
    assertThat(scene.visible()).isEqualTo("v1:20");
    assertThat(scene.objects()).containsExactlyInAnyOrderElementsOf(others);
  }

  @Case
  void filesOnOssLoadWithoutMaxComputeAndStay(Scene scene) throws IOException {
    String row = "{\"orderid\": 1, \"loadversion\": 1, \"orderday\": " + Scene.TODAY + "}\n";
    for (String folder : List.of("in/x", "in/y")) {
      Files.writeString(Files.createDirectories(scene.bucket.resolve(folder)).resolve("part"), row);
    }
    Path report = scene.folder.resolve("report.json");
    scene.createTable();
    scene
        .run("--input=oss://" + scene.table + "/in", "--format=json", "--report=" + report)
        .succeeds();
    assertThat(scene.visible()).isEqualTo("v1:2");
    assertThat(scene.objects()).containsExactly("in/x/part", "in/y/part");
    assertThat(scene.maxCompute.faults().count(Operation.DESCRIBE_PROJECT)).isZero();
    JsonNode json = JsonUtils.fileToJsonNode(report.toFile());
    assertThat(json.path("visible").asText()).isEqualTo("new");
    assertThat(json.path("segments").findValuesAsText("name")).isEqualTo(scene.liveSegments());
  }

  private static void assertOnlyLiveArchivesAreLeft(Scene scene, String scheme) {
    JsonNode metadata = scene.get("/zkmetadata");
    assertThat(scene.objects())
        .map(key -> scheme + "://" + scene.table + "/" + key)
        .containsExactlyInAnyOrderElementsOf(
            scene.liveSegments().stream()
                .map(segment -> metadata.path(segment).path("segment.download.url").asText())
                .toList());
  }

  private static void assertAnotherServerCanDownload(Scene scene, String expected) {
    String table = scene.tableWithType();
    for (String segment : scene.liveSegments()) {
      assertThat(scene.sandbox.server(Role.SERVER_1).segments(table)).contains(segment);
      scene.sandbox.controller().place(table, segment, Role.SERVER_2);
    }
    assertThat(scene.sandbox.server(Role.SERVER_2).segments(table))
        .containsAll(scene.liveSegments());
    scene.awaitVisible(expected);
  }
}
