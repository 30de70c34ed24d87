package io.pinotext.mc2pinot.preflight;

import io.pinotext.mc2pinot.failure.BackfillException;
import io.pinotext.mc2pinot.settings.BuildSettings;
import io.pinotext.mc2pinot.settings.Setting;
import io.pinotext.mc2pinot.settings.Settings;
import io.pinotext.mc2pinot.settings.StoreSettings;
import io.pinotext.mc2pinot.source.GivenFiles;
import io.pinotext.mc2pinot.stage.RunId;
import io.pinotext.mc2pinot.stage.SegmentNames;
import io.pinotext.mc2pinot.storage.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.BiConsumer;

/** Finds all that would fail a run, before anything is paid for or changed. */
public final class Preflight {
  private final Settings settings;
  private final BuildSettings build;
  private final Resources resources;
  private final BiConsumer<Setting, Location> checkShared;
  private final Problems problems = new Problems();

  /**
   * @param checkShared throws if the tasks of a build could not use a location
   */
  public Preflight(
      Settings settings, Resources resources, BiConsumer<Setting, Location> checkShared) {
    this.settings = settings;
    this.build = new BuildSettings(settings);
    this.resources = resources;
    this.checkShared = checkShared;
  }

  /**
   * @throws Problems with all of them
   */
  public Plan run() {
    checkSettings();
    TableChecks table = new TableChecks(settings);
    table.check(problems);

    TargetChecks targetChecks =
        settings.has(Setting.OUTPUT) ? null : new TargetChecks(settings, table, resources);
    if (targetChecks != null) {
      targetChecks.check(problems);
    }

    Once<GivenFiles> input =
        new Once<>(() -> GivenFiles.list(resources.open(new StoreSettings(settings).inputStore())));
    ExportChecks export = exports() ? new ExportChecks(settings, resources) : null;
    if (export != null) {
      export.check(problems);
    } else if (settings.has(Setting.INPUT)) {
      problems.check(input::get);
    } else {
      problems.add(
          BackfillException.settings(
              "There is nothing to load.",
              "Set %s for files, or %s and %s for MaxCompute."
                  .formatted(Setting.INPUT, Setting.QUERY_FILE, Setting.MAXCOMPUTE_ACCOUNT)));
    }
    problems.throwIfAny();

    SegmentNames names = targetChecks == null ? table.names() : targetChecks.names();
    Target target = targetChecks == null ? null : targetChecks.target();
    return new Plan(
        target == null ? RunId.create("") : target.run(),
        names,
        table.schema().toString(),
        table.config().toString(),
        export == null ? input.get() : export.source(names),
        build.format(),
        build.options(),
        target);
  }

  private boolean exports() {
    return !settings.has(Setting.INPUT)
        && (settings.has(Setting.QUERY_FILE) || settings.has(Setting.MAXCOMPUTE_ACCOUNT));
  }

  private void checkSettings() {
    for (Setting setting : Setting.values()) {
      problems.check(() -> settings.check(setting));
    }
    problems.check(settings::checkNotPushOnly);
    problems.check(build::key);
    problems.check(build::format);
    problems.check(build::timeZone);
    problems.check(build::compression);
    problems.check(() -> checkWritable(Setting.WORK_DIR, build.workDirectory()));
    if (settings.has(Setting.REPORT)) {
      problems.check(this::checkReport);
    }
    if (settings.has(Setting.INPUT)) {
      problems.check(() -> checkShared.accept(Setting.INPUT, settings.location(Setting.INPUT)));
    }
    if (settings.has(Setting.OUTPUT)) {
      problems.check(() -> checkWritable(Setting.OUTPUT, settings.path(Setting.OUTPUT)));
      problems.check(() -> checkShared.accept(Setting.OUTPUT, settings.location(Setting.OUTPUT)));
    } else {
      problems.check(
          () ->
              checkShared.accept(Setting.DEEP_STORE, new StoreSettings(settings).deepStoreRoot()));
    }
  }

  private void checkReport() {
    Path report = settings.path(Setting.REPORT);
    if (Files.isDirectory(report)) {
      throw settings.invalid(Setting.REPORT, "a file, and not a folder");
    }
    if (!Files.isWritable(report)) {
      checkWritable(Setting.REPORT, report.resolve("..").normalize());
    }
  }

  private static void checkWritable(Setting setting, Path folder) {
    try {
      Files.createDirectories(folder);
      if (!Files.isWritable(folder)) {
        throw new IOException("no permission");
      }
    } catch (IOException e) {
      throw BackfillException.settings(
          "The folder " + folder + " cannot be written to (" + e + ").",
          "Choose another with " + setting + ".");
    }
  }
}
