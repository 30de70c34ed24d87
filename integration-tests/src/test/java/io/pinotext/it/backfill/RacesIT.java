package io.pinotext.it.backfill;

import static io.pinotext.it.backfill.ControllerProxy.END;
import static io.pinotext.it.backfill.ControllerProxy.PUSH;
import static io.pinotext.it.backfill.ControllerProxy.REVERT;
import static io.pinotext.it.backfill.ControllerProxy.START;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinotext.it.backfill.Command.Child;
import io.pinotext.it.backfill.Command.Outcome;
import io.pinotext.it.backfill.ControllerProxy.Effect;
import io.pinotext.it.backfill.ControllerProxy.Fault;
import io.pinotext.standins.Faults.Hang;
import io.pinotext.standins.Operation;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Runs that overlap, and calls that take effect late or without an answer. */
public class RacesIT extends SideBySide {
  @Case
  void aFirstLoadThatIsOvertakenJustBeforeItsEntryDoesNotDoubleTheRows(Scene scene)
      throws IOException {
    Watcher watcher = scene.createTable().watch();
    Fault start = scene.proxy.hold(START);
    CompletableFuture<Outcome> slow = scene.rows(1, 20).start();
    start.awaitReached();
    scene.rows(2, 30).run().succeeds();
    assertThat(start.release()).as("Pinot alone lets it through").isEqualTo(200);
    slow.join().exits(4).says("Another run");
    assertThat(watcher.answers()).containsExactly("", "v2:30");
    scene.assertNothingIsLeft();
  }

  @Case
  void ofTwoFirstLoadsThatOpenTheirEntriesTogetherOneGivesWay(Scene scene) throws IOException {
    Watcher watcher = scene.createTable().watch();
    Fault start = scene.proxy.hold(START);
    CompletableFuture<Outcome> second = scene.rows(2, 30).start();
    start.awaitReached();
    Fault end = scene.proxy.hold(END);
    CompletableFuture<Outcome> first = scene.rows(1, 20).start();
    end.awaitReached();
    start.release();
    second.join().exits(4).says("Another run");
    end.release();
    first.join().succeeds();
    assertThat(watcher.answers()).containsExactly("", "v1:20");
    scene.assertNothingIsLeft();
  }

  @Case
  void aRunThatWasTakenOverCannotComplete(Scene scene) throws IOException {
    Watcher watcher = scene.createTable().watch();
    Fault end = scene.proxy.hold(END);
    CompletableFuture<Outcome> stalled = scene.rows(1, 20).start();
    end.awaitReached();
    scene.rows(2, 30).run().succeeds();
    end.release();
    stalled.join().exits(4).says("Another run");
    assertThat(watcher.answers()).containsExactly("", "v2:30");
    scene.assertNothingIsLeft();
  }

  @Case
  void aPushThatOutlastsItsRunATakeoverAndRetentionStaysHidden(Scene scene) throws IOException {
    Watcher watcher = scene.createTable().watch();
    Fault push = scene.proxy.hold(PUSH);
    Child killed = scene.rows(1, 20).spawn("--segment-count=1", "--push-mode=file");
    push.awaitReached();
    killed.kill();
    scene.rows(2, 30).run().succeeds();
    arrivesLate(scene, push, 3);
    assertThat(watcher.answers()).containsExactly("", "v2:30");
  }

  @Case
  void aPushThatOutlastsItsTimeoutARevertAndRetentionStaysHidden(Scene scene) throws IOException {
    scene.createTable().rows(1, 20).run().succeeds();
    Watcher watcher = scene.watch();
    Fault push = scene.proxy.hold(PUSH);
    scene
        .rows(2, 30)
        .run("--segment-count=1", "--push-mode=file", "--retries=0", "--timeout=8")
        .exits(4);
    arrivesLate(scene, push, 3);
    scene.run("--segment-count=1", "--resume").succeeds();
    assertThat(watcher.answers()).containsExactly("v1:20", "v2:30");
  }

  private static void arrivesLate(Scene scene, Fault push, int segmentsThen) {
    scene.sweepLineage();
    List<String> live = scene.liveSegments();
    assertThat(push.release()).isEqualTo(200);
    scene.awaitLoaded(segmentsThen);
    assertThat(scene.liveSegments()).isEqualTo(live);
  }

  @Case
  void aSlowRerunDoesNotOverwriteOneThatBeganLater(Scene scene) throws IOException {
    scene.createTable().rows(1, 20).run().succeeds();
    Watcher watcher = scene.watch();
    Hang listing = scene.exportStore.faults().hang(Operation.LIST, 1, 1);
    CompletableFuture<Outcome> slow = scene.rows(2, 30).start("--allow-empty");
    listing.awaitReached();
    scene.rows(3, 40).run().succeeds();
    listing.release();
    slow.join().exits(4).says("Another run");
    assertThat(watcher.answers()).containsExactly("v1:20", "v3:40");
    scene.assertNothingIsLeft();
  }

  @Case
  void runsOnTwoKeysBothPublish(Scene scene) throws IOException {
    Fault end = scene.createTable().proxy.hold(END);
    CompletableFuture<Outcome> first = scene.rows(1, 20).start();
    end.awaitReached();
    scene.rows(2, 30).run("--key=a_1").succeeds();
    end.release();
    first.join().succeeds();
    assertThat(scene.visible()).isEqualTo("v1:20 v2:30");
  }

  @Case
  void lostRepliesAreRetriedWithoutASecondEffect(Scene scene) throws IOException {
    scene.createTable().rows(1, 20).run().succeeds();
    Watcher watcher = scene.watch();
    scene.maxCompute.faults().loseReply(Operation.SUBMIT, 1);
    for (String call : new String[] {START, PUSH, END}) {
      scene.proxy.spoil(call, Effect.LOSE_REPLY, 0, 1);
    }
    scene.rows(2, 30).run().succeeds();
    assertThat(watcher.answers()).containsExactly("v1:20", "v2:30");
    assertThat(scene.maxCompute.instances()).hasSize(2);
    scene.assertNothingIsLeft();
  }

  @Case
  void aSwitchWhoseReplyWasLostIsNotReverted(Scene scene) throws IOException {
    scene.createTable().proxy.spoil(END, Effect.LOSE_REPLY, 0, 1);
    scene.rows(1, 20).run("--retries=0").succeeds();
    assertThat(scene.visible()).isEqualTo("v1:20");
    assertThat(scene.proxy.requests(REVERT)).isEmpty();
  }

  @Case
  void aSwitchThatLandsWhileTheRunGivesUpStands(Scene scene) throws IOException {
    scene.createTable().rows(1, 20).run().succeeds();
    Watcher watcher = scene.watch();
    scene.proxy.spoil(END, Effect.FAIL, 0, 1);
    Fault giveUp = scene.proxy.spoil(START, Effect.HANG, 1, 1);
    CompletableFuture<Outcome> run = scene.rows(2, 30).start("--retries=0");
    giveUp.awaitReached();
    ControllerProxy.Request end = scene.proxy.requests(END).get(1);
    scene.sandbox.controller().post(end.path() + "?" + end.query(), end.body()).ok();
    giveUp.release();
    run.join().exits(0);
    assertThat(watcher.answers()).containsExactly("v1:20", "v2:30");
  }
}
