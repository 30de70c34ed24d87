package io.pinotext.it.backfill;

import static org.assertj.core.api.Assertions.assertThat;

import io.pinotext.it.backfill.Command.Child;
import io.pinotext.it.backfill.Command.Outcome;
import io.pinotext.it.backfill.ControllerProxy.Effect;
import io.pinotext.standins.Faults;
import io.pinotext.standins.MaxComputeStandIn;
import io.pinotext.standins.Operation;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.testng.annotations.AfterClass;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/**
 * An error, a hang and a kill at every remote step. Each step has one table that suffers all three
 * in turn and is then loaded again, while a query loop notes every answer that it gets.
 */
public class FaultsIT {
  /** The remote steps. All but the last come before the switch. */
  public enum Step {
    SUBMIT,
    QUERY,
    POLL,
    LIST_EXPORT,
    DOWNLOAD,
    STAGE,
    START,
    PUSH,
    LOAD,
    END,
    CLEAN
  }

  /** A table, and the answers that it should have given so far. */
  private record History(Scene scene, Watcher watcher, List<String> expected) {
    /** Prepares a load of other rows than any before. */
    String next(int version) {
      scene.rows(version, version * 10);
      return "v" + version + ":" + version * 10;
    }

    void check() {
      assertThat(watcher.answers()).isEqualTo(expected);
    }
  }

  private final Map<Step, History> histories = new ConcurrentHashMap<>();

  @DataProvider(parallel = true)
  Object[] steps() {
    return Step.values();
  }

  @AfterClass(alwaysRun = true)
  void closeScenes() throws Exception {
    for (History history : histories.values()) {
      history.scene().close();
    }
  }

  @Test(dataProvider = "steps")
  public void anErrorLeavesOldOrNewRows(Step step) throws IOException {
    Scene scene = new Scene();
    scene.createTable().rows(1, 10).run().succeeds();
    History history = new History(scene, scene.watch(), new ArrayList<>(List.of("v1:10")));
    histories.put(step, history);
    String rows = history.next(2);
    spoil(scene, step, Effect.FAIL);
    checkEnded(step, history, rows, scene.run("--retries=0"));
  }

  @Test(dataProvider = "steps", dependsOnMethods = "anErrorLeavesOldOrNewRows")
  public void aHangLeavesOldOrNewRows(Step step) {
    History history = histories.get(step);
    String rows = history.next(3);
    Runnable awaitReached = spoil(history.scene(), step, Effect.HANG);
    Outcome outcome = history.scene().run("--retries=0", "--timeout=8", "--export-timeout=8");
    awaitReached.run();
    checkEnded(step, history, rows, outcome);
  }

  @Test(dataProvider = "steps", dependsOnMethods = "aHangLeavesOldOrNewRows")
  public void aKillLeavesOldOrNewRows(Step step) {
    History history = histories.get(step);
    String rows = history.next(4);
    Runnable awaitReached = spoil(history.scene(), step, Effect.HANG);
    Child child = history.scene().spawn();
    awaitReached.run();
    child.kill();
    history.scene().clearFaults();
    if (step == Step.CLEAN) {
      history.expected().add(rows);
    }
    history.check();
  }

  @Test(dataProvider = "steps", dependsOnMethods = "aKillLeavesOldOrNewRows")
  public void afterAllThatAPlainRerunIsRightAndCleansUp(Step step) {
    History history = histories.get(step);
    history.expected().add(history.next(5));
    history.scene().run().succeeds();
    history.check();
    history.scene().assertNothingIsLeft();
  }

  private static void checkEnded(Step step, History history, String rows, Outcome outcome) {
    if (step == Step.CLEAN) {
      outcome.exits(0).says("Clean-up is incomplete");
      history.expected().add(rows);
    } else {
      outcome.exits(4).says("The table is unchanged.");
    }
    assertThat(outcome.log()).doesNotContain("\tat ");
    assertThat(history.scene().openEntries()).isZero();
    if (step == Step.QUERY) {
      assertThat(history.scene().maxCompute.instances())
          .noneMatch(job -> job.status() == MaxComputeStandIn.Status.RUNNING);
    }
    history.scene().clearFaults();
    history.check();
  }

  /** Returns what waits for a hang to be reached. The calls let pass are those of earlier steps. */
  private static Runnable spoil(Scene scene, Step step, Effect effect) {
    return switch (step) {
      case SUBMIT -> spoil(scene.maxCompute.faults(), Operation.SUBMIT, 0, effect);
      case QUERY -> spoil(scene.maxCompute.faults(), Operation.QUERY, 0, effect);
      case POLL -> spoil(scene.maxCompute.faults(), Operation.POLL, 0, effect);
      case LIST_EXPORT -> spoil(scene.exportStore.faults(), Operation.LIST, 1, effect);
      case DOWNLOAD -> spoil(scene.exportStore.faults(), Operation.GET, 1, effect);
      case STAGE -> spoil(scene.deepStore.faults(), Operation.PUT, 6, effect);
      case START -> spoil(scene, ControllerProxy.START, 0, effect);
      case PUSH -> spoil(scene, ControllerProxy.PUSH, 1, effect);
      case LOAD -> spoil(scene, ControllerProxy.LOAD, 0, effect);
      case END -> spoil(scene, ControllerProxy.END, 0, effect);
      case CLEAN -> spoil(scene.exportStore.faults(), Operation.DELETE, 0, effect);
    };
  }

  private static Runnable spoil(Scene scene, String path, int after, Effect effect) {
    return scene.proxy.spoil(path, effect, after, ControllerProxy.ALWAYS)::awaitReached;
  }

  private static Runnable spoil(Faults faults, Operation operation, int after, Effect effect) {
    if (effect == Effect.HANG) {
      return faults.hang(operation, after, 1)::awaitReached;
    }
    faults.fail(operation, after, Faults.ALWAYS);
    return () -> {};
  }
}
