package io.pinotext.it.backfill;

import static io.pinotext.it.backfill.ControllerProxy.ALWAYS;
import static io.pinotext.it.backfill.ControllerProxy.END;
import static io.pinotext.it.backfill.ControllerProxy.PUSH;
import static io.pinotext.it.backfill.ControllerProxy.START;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinotext.it.backfill.Command.Child;
import io.pinotext.it.backfill.Command.Outcome;
import io.pinotext.it.backfill.ControllerProxy.Effect;
import io.pinotext.it.backfill.ControllerProxy.Fault;
import io.pinotext.standins.Faults;
import io.pinotext.standins.Faults.Hang;
import io.pinotext.standins.MaxComputeStandIn.Status;
import io.pinotext.standins.Operation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Signals, and what {@code --resume} does and does not take up. */
public class ResumeIT extends SideBySide {
  /** The check in preflight, and the run's state as it takes up the export and offers segments. */
  private static final int WRITES_BESIDES_SEGMENTS = 3;

  @Case
  void sigtermStopsTheMaxComputeJob(Scene scene) throws IOException {
    Hang job = scene.createTable().maxCompute.faults().hang(Operation.QUERY);
    Child child = scene.rows(1, 20).spawn();
    job.awaitReached();
    child.terminate().exits(143).says("stopped by a signal");
    assertThat(scene.maxCompute.instances().get(0).status()).isEqualTo(Status.CANCELLED);
    scene.clearFaults();
    scene.run("--resume").succeeds();
    assertThat(scene.visible()).isEqualTo("v1:20");
    scene.assertNothingIsLeft();
  }

  @Case
  void aSegmentThatCannotFitTheHeapSaysWhatToChangeAndIsResumedInPieces(Scene scene)
      throws IOException {
    scene
        .createTable()
        .query(
            "SELECT range::INT AS orderId, 1 AS loadVersion, %d AS orderDay FROM range(4000000)"
                .formatted(Scene.TODAY));
    Outcome outcome =
        Command.spawn(
                List.of("-Xmx96m"), List.of("--segment-count=1"), scene.variables, scene.folder)
            .await()
            .exits(2)
            .says("does not fit the heap", "--segment-count");
    assertThat(outcome.log()).doesNotContain("OutOfMemoryError");
    scene.variables.remove("PINOT__SEGMENT_COUNT");
    Command.spawn(List.of("-Xmx96m"), List.of("--resume"), scene.variables, scene.folder)
        .await()
        .exits(0)
        .says("Reusing the export");
    assertThat(scene.visible()).isEqualTo("v1:4000000");
  }

  @Case
  void sigtermStopsAJobThatTheRunHasYetToNoteDown(Scene scene) throws IOException {
    scene.createTable().maxCompute.faults().hang(Operation.QUERY);
    Hang noting = scene.deepStore.faults().hang(Operation.PUT, 2, 1);
    Child child = scene.rows(1, 20).spawn();
    noting.awaitReached();
    child.terminate().exits(143);
    assertThat(scene.maxCompute.instances().get(0).status()).isEqualTo(Status.CANCELLED);
  }

  @Case
  void sigtermRevertsTheEntryAndTheStagedSegmentsAreResumedUnderNewNames(Scene scene)
      throws IOException {
    scene.createTable().rows(1, 20).run().succeeds();
    Watcher watcher = scene.watch();
    Fault end = scene.proxy.hold(END);
    Child child = scene.rows(2, 30).spawn("--compression=zstd");
    end.awaitReached();
    child.terminate().exits(143).says("The table is unchanged.");
    assertThat(scene.openEntries()).isZero();
    assertThat(end.release()).as("the late switch").isEqualTo(500);

    scene.run("--resume", "--compression=zstd").succeeds().says("Reusing the export", "new ones");
    scene.sweepLineage();
    assertThat(watcher.answers()).containsExactly("v1:20", "v2:30");
    assertThat(
            scene.sandbox.broker().query("SELECT DISTINCT $segmentName FROM " + scene.table).rows())
        .map(row -> row.get(0))
        .containsExactlyInAnyOrderElementsOf(scene.liveSegments());
    assertThat(scene.maxCompute.instances()).hasSize(2);
    scene.assertNothingIsLeft();
  }

  @Case
  void afterAKillTheStagedSegmentsArePushedAsTheyAre(Scene scene) throws IOException {
    Watcher watcher = scene.createTable().watch();
    Fault push = scene.proxy.spoil(PUSH, Effect.HANG, 1, 1);
    Path report = Files.writeString(scene.folder.resolve("report.json"), "{\"exitCode\": 0}");
    Child child = scene.rows(1, 20).spawn("--push-threads=1", "--report=" + report);
    push.awaitReached();
    child.kill();
    assertThat(report).isEmptyFile();
    List<String> staged = scene.objects();
    scene.clearFaults();

    scene.run("--resume").succeeds();
    assertThat(watcher.answers()).containsExactly("", "v1:20");
    assertThat(scene.deepStore.faults().count(Operation.PUT)).isEqualTo(WRITES_BESIDES_SEGMENTS);
    assertThat(scene.liveSegments())
        .allMatch(name -> staged.stream().anyMatch(key -> key.contains(name)));
    assertThat(scene.maxCompute.instances()).hasSize(1);
    scene.assertNothingIsLeft();
  }

  @Case
  void aDeadRunsJobIsAwaitedOnResume(Scene scene) throws IOException {
    Hang job = leaveAJobRunning(scene);
    job.release();
    scene.run("--resume").succeeds().says("Waiting for the earlier");
    assertThat(scene.visible()).isEqualTo("v1:20");
    assertThat(scene.maxCompute.instances()).hasSize(1);
  }

  @Case
  void aDeadRunsJobIsStoppedByAPlainRerun(Scene scene) throws IOException {
    leaveAJobRunning(scene);
    scene.run().succeeds();
    assertThat(scene.maxCompute.instances().get(0).status()).isEqualTo(Status.CANCELLED);
    scene.assertNothingIsLeft();
  }

  private static Hang leaveAJobRunning(Scene scene) throws IOException {
    Faults faults = scene.createTable().maxCompute.faults();
    Hang job = faults.hang(Operation.QUERY, 0, 1);
    faults.fail(Operation.POLL, Faults.ALWAYS);
    faults.fail(Operation.STOP, Faults.ALWAYS);
    scene.rows(1, 20).run("--retries=0").exits(4);
    job.awaitReached();
    faults.fail(Operation.POLL, 0);
    faults.fail(Operation.STOP, 0);
    return job;
  }

  @Case
  void anExportThatHasLostAFileIsMadeAgain(Scene scene) throws IOException {
    failBeforePublishing(scene.createTable().rows(1, 20));
    Files.delete(scene.bucket.resolve(scene.objects().get(0)));
    scene.run("--resume").succeeds().says("no longer whole");
    assertThat(scene.visible()).isEqualTo("v1:20");
    scene.assertNothingIsLeft();
  }

  @Case
  void aChangedQueryIsNotResumed(Scene scene) throws IOException {
    failBeforePublishing(scene.createTable().rows(1, 20));
    scene.rows(2, 30).run("--resume").succeeds();
    assertThat(scene.visible()).isEqualTo("v2:30");
  }

  @Case
  void aChangedTableConfigIsBuiltAgainFromTheSameExport(Scene scene) throws IOException {
    failBeforePublishing(scene.createTable().rows(1, 20));
    String filter =
        "\"ingestionConfig\": {\"filterConfig\": {\"filterFunction\": \"orderId < 5\"}},";
    scene.sandbox.controller().updateTable("{" + filter + scene.config().substring(1));
    scene.run("--resume").succeeds().says("the filter dropped 5");
    assertThat(scene.visible()).isEqualTo("v1:15");
    assertThat(scene.maxCompute.instances()).hasSize(1);
  }

  @Case
  void rowsOlderThanALaterLoadsAreNotResumed(Scene scene) throws IOException {
    scene.maxCompute.execute("CREATE TABLE current_load AS SELECT 1 AS loadVersion");
    scene.query(
        "SELECT 1 AS orderId, loadVersion, " + Scene.TODAY + " AS orderDay FROM current_load");
    failBeforePublishing(scene.createTable());
    scene.maxCompute.execute("UPDATE current_load SET loadVersion = 2");
    scene
        .run(
            "--deep-store=oss://" + scene.table + "/other",
            "--export-uri=oss://" + scene.table + "/other")
        .succeeds();
    scene.run("--resume").succeeds();
    assertThat(scene.visible()).isEqualTo("v2:1");
  }

  private static void failBeforePublishing(Scene scene) {
    scene.proxy.spoil(START, Effect.FAIL, 0, ALWAYS);
    scene.run("--retries=0").exits(4);
    scene.clearFaults();
  }
}
