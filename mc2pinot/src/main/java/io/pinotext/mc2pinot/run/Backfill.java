package io.pinotext.mc2pinot.run;

import io.pinotext.mc2pinot.build.BuildRequest;
import io.pinotext.mc2pinot.build.BuildResult;
import io.pinotext.mc2pinot.build.SegmentBuild;
import io.pinotext.mc2pinot.build.SegmentNamer;
import io.pinotext.mc2pinot.build.SegmentSink;
import io.pinotext.mc2pinot.failure.BackfillException;
import io.pinotext.mc2pinot.input.InputFile;
import io.pinotext.mc2pinot.preflight.Plan;
import io.pinotext.mc2pinot.preflight.Target;
import io.pinotext.mc2pinot.report.Console;
import io.pinotext.mc2pinot.report.Figures;
import io.pinotext.mc2pinot.report.Report;
import io.pinotext.mc2pinot.schedule.Progress;
import io.pinotext.mc2pinot.schedule.Scheduler;
import io.pinotext.mc2pinot.settings.BuildSettings;
import io.pinotext.mc2pinot.settings.Setting;
import io.pinotext.mc2pinot.settings.Settings;
import io.pinotext.mc2pinot.stage.OutputFolder;
import io.pinotext.mc2pinot.storage.StoredFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** One run, from its plan to segments in a table or a folder. */
public record Backfill(
    Settings settings, Plan plan, Runner runner, Console console, Report report) {

  public void run() {
    report.started(plan.names().table().toString(), plan.names().key(), plan.run().text());
    Target target = plan.target();
    if (target == null) {
      writeTo(settings.path(Setting.OUTPUT));
    } else {
      new TableLoad(this, target).run();
    }
  }

  private void writeTo(Path folder) {
    report.wroteTo(folder.toString());
    try (OutputFolder output = new OutputFolder(folder, plan.run())) {
      List<StoredFile> files = plan.source().fetch(plan.run(), null, export -> {}, console);
      output.commit(plan.names(), build(files, plan.names().plain(), output.sink()).segments());
    } catch (IOException e) {
      throw BackfillException.service(
          "Could not write to " + folder + " (" + e + ").", "Check the free disk space.", e);
    } finally {
      deleteExport();
    }
  }

  /** Without a deep store there is no state to resume from, so even a failed run's export goes. */
  private void deleteExport() {
    // A run that was stopped has nothing else left to do, and remote calls fail while it is marked.
    Thread.interrupted();
    try {
      plan.source().delete(Set.of(plan.run()));
    } catch (BackfillException e) {
      console.warn("Clean-up is incomplete. " + e.getMessage());
    }
  }

  BuildResult build(List<StoredFile> files, SegmentNamer namer, SegmentSink sink) {
    report.read(files.size(), files.stream().mapToLong(StoredFile::size).sum());
    BuildRequest request =
        new BuildRequest(
            files.stream()
                .map(file -> new InputFile(file.location().toUri(), file.size()))
                .toList(),
            plan.format(),
            plan.source().store(),
            plan.schemaJson(),
            plan.tableConfigJson(),
            namer,
            plan.options());
    BuildResult result = SegmentBuild.run(request, scheduler(console.begin("build", "row")), sink);
    report.built(result);
    if (result.segments().isEmpty() && !settings.isOn(Setting.ALLOW_EMPTY)) {
      throw BackfillException.data(
          result.rowsRead() == 0
              ? "The input is empty: it has no rows."
              : "The result is empty: the table's filter dropped all of "
                  + Figures.count(result.rowsRead(), "row")
                  + ".",
          "Check the query and its dates or, to leave the key without rows, pass "
              + Setting.ALLOW_EMPTY
              + ".");
    }
    return result;
  }

  Scheduler scheduler(Progress progress) {
    return runner.scheduler(new BuildSettings(settings).workDirectory(), progress);
  }
}
