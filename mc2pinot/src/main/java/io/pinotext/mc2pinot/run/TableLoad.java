package io.pinotext.mc2pinot.run;

import io.pinotext.mc2pinot.build.BuildResult;
import io.pinotext.mc2pinot.build.BuiltSegment;
import io.pinotext.mc2pinot.build.SegmentNamer;
import io.pinotext.mc2pinot.clean.Sweep;
import io.pinotext.mc2pinot.preflight.Target;
import io.pinotext.mc2pinot.publish.AtomicPublisher;
import io.pinotext.mc2pinot.publish.GradualPublisher;
import io.pinotext.mc2pinot.publish.KeyChanged;
import io.pinotext.mc2pinot.publish.KeyState;
import io.pinotext.mc2pinot.publish.Load;
import io.pinotext.mc2pinot.publish.PayloadTemplate;
import io.pinotext.mc2pinot.publish.Publisher;
import io.pinotext.mc2pinot.publish.Pusher;
import io.pinotext.mc2pinot.publish.Serving;
import io.pinotext.mc2pinot.report.Console;
import io.pinotext.mc2pinot.report.Report;
import io.pinotext.mc2pinot.schedule.Scheduler;
import io.pinotext.mc2pinot.settings.Setting;
import io.pinotext.mc2pinot.settings.Settings;
import io.pinotext.mc2pinot.source.Source;
import io.pinotext.mc2pinot.stage.Fingerprint;
import io.pinotext.mc2pinot.stage.RenameTask;
import io.pinotext.mc2pinot.stage.RunFolders;
import io.pinotext.mc2pinot.stage.RunId;
import io.pinotext.mc2pinot.stage.RunState;
import io.pinotext.mc2pinot.stage.SegmentNames;
import io.pinotext.mc2pinot.stage.StagingFolder;
import io.pinotext.mc2pinot.storage.StoredFile;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The steps of a run that publishes: export, build and stage, publish, clean. */
final class TableLoad {
  private final Backfill backfill;
  private final Target target;
  private final Settings settings;
  private final Source source;
  private final SegmentNames names;
  private final Console console;
  private final Report report;
  private final RunFolders folders;

  TableLoad(Backfill backfill, Target target) {
    this.backfill = backfill;
    this.target = target;
    settings = backfill.settings();
    source = backfill.plan().source();
    names = backfill.plan().names();
    console = backfill.console();
    report = backfill.report();
    folders = RunFolders.ofSegments(target.deepStore(), names);
  }

  void run() {
    Journal journal = openJournal();
    report.started(names.table().toString(), names.key(), journal.run().text());
    Sweep sweep = new Sweep(target.table(), names, folders, source, console);
    Set<RunId> own = Set.of(journal.run());
    Set<RunId> unbroken = journal.resumed() || backfill.runner().mayLoseTasks() ? Set.of() : own;
    try {
      Load load = stage(journal);
      Set<RunId> over = outdatesOtherRuns(load) ? sweep.runsSoFar(journal.run()) : own;
      publish(load);
      sweep.delete(over, unbroken);
    } catch (KeyChanged e) {
      sweep.delete(own, unbroken);
      throw e;
    }
  }

  private Load stage(Journal journal) {
    RunId run = journal.run();
    List<StoredFile> files =
        source.fetch(
            run,
            journal.state().export(),
            export -> journal.save(journal.state().with(export)),
            console);

    StagingFolder folder =
        new StagingFolder(target.deepStore(), folders.of(run), journal.resumed());
    BuildResult built = backfill.build(files, names.of(run), folder);

    console.begin("push", "segment");
    checkPublishable(built.segments());
    return offer(journal, folder, built, files);
  }

  private Journal openJournal() {
    String rows = source.fingerprint();
    if (settings.isOn(Setting.RESUME)) {
      Optional<Journal> earlier = Journal.resume(folders, target, rows);
      if (earlier.isPresent()) {
        console.say("Resuming as run " + earlier.get().run() + ".");
        return earlier.get();
      }
      console.say("There is no unfinished run of this key and source, so a new one starts.");
    }
    Journal journal = Journal.start(folders, target, rows);
    console.say(
        "Loading key " + names.key() + " of " + names.table() + " as run " + journal.run() + ".");
    return journal;
  }

  private void checkPublishable(List<BuiltSegment> segments) {
    if (!settings.isOn(Setting.ALLOW_EXPIRED)) {
      target.rules().checkRetention(segments, Instant.now());
    }
    if (!settings.isOn(Setting.ALLOW_MERGED)) {
      target.mergeGuard().check(KeyState.read(target.table(), names), segments);
    }
  }

  /** Settles the segments' names, and notes them before Pinot hears of any. */
  private Load offer(
      Journal journal, StagingFolder folder, BuildResult built, List<StoredFile> files) {
    List<BuiltSegment> segments = built.segments();
    RunState.Offer offer =
        new RunState.Offer(
            journal.run(),
            Fingerprint.of(segments.stream().map(segment -> segment.name() + segment.crc())));
    if (!canKeepNames(journal.state(), offer, segments)) {
      offer = new RunState.Offer(journal.run().another(), offer.content());
      segments = rename(folder, segments, names.of(offer.namedAfter()));
    }
    Load load = new Load(offer.namedAfter(), folder, segments, payloads(segments, built, files));
    journal.save(journal.state().with(offer));
    return load;
  }

  /** Names that lineage has seen are good only while their entry is open, and for the same rows. */
  private boolean canKeepNames(RunState state, RunState.Offer offer, List<BuiltSegment> segments) {
    RunState.Offer earlier = state.offer();
    if (earlier == null || segments.isEmpty() || !target.rules().isAtomic()) {
      return true;
    }
    KeyState now = KeyState.read(target.table(), names);
    return earlier.equals(offer)
        && now.pending().contains(segments.get(0).name())
        && !now.hasReverted(segments.stream().map(BuiltSegment::name).collect(Collectors.toSet()));
  }

  private List<BuiltSegment> rename(
      StagingFolder folder, List<BuiltSegment> segments, SegmentNamer namer) {
    console.say("Pinot has dropped the names of the staged segments, so they get new ones.");
    return backfill
        .scheduler(console.begin("rename", "segment"))
        .run(
            segments.stream()
                .map(
                    segment ->
                        new RenameTask(
                            folder, segment, namer.name(segment.sequence(), segment.partition())))
                .toList());
  }

  private Map<String, String> payloads(
      List<BuiltSegment> segments, BuildResult built, List<StoredFile> files) {
    Map<String, String> payloads = new HashMap<>();
    PayloadTemplate template = target.template();
    if (template != null) {
      long inputBytes = files.stream().mapToLong(StoredFile::size).sum();
      for (BuiltSegment segment : segments) {
        payloads.put(
            segment.name(),
            template.render(
                new PayloadTemplate.Variables(
                    names.table().toString(),
                    built.rowsRead(),
                    inputBytes,
                    segment.name(),
                    segment.rows(),
                    segment.size())));
      }
    }
    return payloads;
  }

  /** An empty load may leave the key as it was, and so other runs free to publish. */
  private boolean outdatesOtherRuns(Load load) {
    return !load.segments().isEmpty()
        || (target.rules().isAtomic() && !target.before().live().isEmpty());
  }

  private void publish(Load load) {
    if (target.rules().mergesSegments()) {
      target.mergeGuard().remember(load.segments());
    }
    Set<String> replaced = target.before().live();
    replaced.removeAll(load.names());
    report.publishing(load.segments(), replaced);
    publisher().publish(load);
  }

  private Publisher publisher() {
    Scheduler scheduler = backfill.scheduler((rows, share) -> {});
    Pusher pusher = new Pusher(target.table(), target.push(), scheduler, console);
    Serving serving = new Serving(target.table(), target.push().onlineTimeout(), console);
    return target.rules().isAtomic()
        ? new AtomicPublisher(target.table(), target.before(), pusher, serving, console, report)
        : new GradualPublisher(
            target.table(),
            target.rules().isUpsert(),
            target.before(),
            pusher,
            serving,
            console,
            report);
  }
}
