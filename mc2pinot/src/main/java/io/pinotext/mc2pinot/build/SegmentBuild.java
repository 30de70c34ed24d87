package io.pinotext.mc2pinot.build;

import io.pinotext.mc2pinot.failure.BackfillException;
import io.pinotext.mc2pinot.input.InputFile;
import io.pinotext.mc2pinot.input.InputFormat;
import io.pinotext.mc2pinot.input.InputTally;
import io.pinotext.mc2pinot.json.JsonOutline;
import io.pinotext.mc2pinot.parquet.ParquetOutline;
import io.pinotext.mc2pinot.plan.Cutter;
import io.pinotext.mc2pinot.plan.Sizing;
import io.pinotext.mc2pinot.read.FileBytes;
import io.pinotext.mc2pinot.read.FileOutline;
import io.pinotext.mc2pinot.read.Footprint;
import io.pinotext.mc2pinot.read.UnreadableFile;
import io.pinotext.mc2pinot.schedule.Parallel;
import io.pinotext.mc2pinot.schedule.Scheduler;
import io.pinotext.mc2pinot.table.MissingColumns;
import io.pinotext.mc2pinot.table.Table;
import io.pinotext.mc2pinot.table.TableProblems;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** Turns input files into segment archives. */
public final class SegmentBuild {
  /** Outlining a remote file is nearly all waiting. */
  private static final int PARALLEL_OUTLINES = 16;

  /** Below this many rows a segment, cutting JSON by bytes could leave a segment without a line. */
  private static final int FEWEST_ROWS_TO_CUT_BY_BYTES = 1000;

  private final Job job;
  private final Table table;
  private final Scheduler scheduler;
  private final List<FileOutline> files;
  private final Footprint footprint;
  private final int requestedCount;

  private SegmentBuild(BuildRequest request, Scheduler scheduler, SegmentSink sink) {
    this.scheduler = scheduler;
    job =
        new Job(
            request.format(),
            request.remoteFiles(),
            request.schemaJson(),
            request.tableConfigJson(),
            request.namer(),
            request.options(),
            sink,
            new Sizing(scheduler.capacity()));
    table = job.table();
    List<BackfillException> problems = TableProblems.of(table);
    if (!problems.isEmpty()) {
      throw problems.get(0);
    }
    files = outline(request.inputs());
    footprint = files.stream().map(FileOutline::footprint).reduce(Footprint.NONE, Footprint::plus);
    requestedCount = requestedCount(request);
  }

  /** Every reason why segments cannot be built for this table, found without reading input. */
  public static List<BackfillException> check(String schemaJson, String tableConfigJson) {
    try {
      return TableProblems.of(Table.parse(schemaJson, tableConfigJson));
    } catch (BackfillException e) {
      return List.of(e);
    }
  }

  /**
   * Builds every segment and hands each to the sink. Returns only if every input row is accounted
   * for. Interrupting the calling thread stops the build.
   *
   * @throws BackfillException if the input or a setting is bad, or a store fails
   */
  public static BuildResult run(BuildRequest request, Scheduler scheduler, SegmentSink sink) {
    return new SegmentBuild(request, scheduler, sink).run();
  }

  private static int requestedCount(BuildRequest request) {
    long size = request.options().segmentInputBytes();
    double bytes = request.inputs().stream().mapToLong(InputFile::size).sum();
    return size > 0 ? (int) Math.max(1, Math.rint(bytes / size)) : request.options().segmentCount();
  }

  private List<FileOutline> outline(List<InputFile> inputs) {
    List<Callable<FileOutline>> calls =
        inputs.stream()
            .filter(file -> file.size() > 0)
            .distinct()
            .sorted(Comparator.comparing(InputFile::uri))
            .<Callable<FileOutline>>map(file -> () -> outline(file))
            .toList();
    List<FileOutline> outlines = new ArrayList<>(Parallel.run(PARALLEL_OUTLINES, calls));
    outlines.removeIf(file -> file.parts().isEmpty());
    requireColumnsOfEach(outlines);
    return outlines;
  }

  private void requireColumnsOfEach(List<FileOutline> outlines) {
    Map<Set<String>, String> firstFiles = new LinkedHashMap<>();
    Set<String> allNames = new HashSet<>();
    for (FileOutline file : outlines) {
      Set<String> names = file.columnNames();
      if (names != null && firstFiles.putIfAbsent(names, file.file().toString()) == null) {
        allNames.addAll(names);
      }
    }
    firstFiles.forEach(
        (names, file) -> {
          if (table.ingestion().needsWholeRows()) {
            MissingColumns.checkAgainstOthers(
                table.ingestion(), file, names, allNames, job.options().allowedMissingColumns());
          } else {
            requireColumns(file, names);
          }
        });
  }

  private FileOutline outline(InputFile file) {
    try (FileBytes bytes = FileBytes.inPlace(file, job.remoteFiles())) {
      return switch (job.format()) {
        case PARQUET -> ParquetOutline.of(bytes, table.ingestion().wanted(), table::hasDictionary);
        case JSON -> JsonOutline.of(bytes);
      };
    } catch (IOException | RuntimeException e) {
      throw UnreadableFile.of(file, job.formatName(), e);
    }
  }

  private void requireColumns(String input, Set<String> names) {
    MissingColumns.check(table.ingestion(), input, names, job.options().allowedMissingColumns());
  }

  private BuildResult run() {
    List<Cutter.Group> groups = directGroups();
    if (groups == null) {
      ShuffledBuild build = new ShuffledBuild(job, table, scheduler, files);
      build.run(footprint, requestedCount, this::requireColumns);
      return reconcile(build.input(), build.outcomes());
    }
    List<DirectTask> tasks = new ArrayList<>();
    for (Cutter.Group group : groups) {
      String fingerprint = job.fingerprint(group.slices());
      SegmentOrder order = new SegmentOrder(job, tasks.size(), null, fingerprint, group.share());
      tasks.add(new DirectTask(order, group));
    }
    return reconcile(InputTally.NONE, scheduler.run(tasks));
  }

  /** The input of each segment, or null if rows must be read before segments can be laid out. */
  private @Nullable List<Cutter.Group> directGroups() {
    if (!table.partitionColumns().isEmpty() || table.ingestion().unnests()) {
      return null;
    }
    int fewest = requestedCount > 0 ? requestedCount : job.sizing().fewestSegments(footprint);
    int count = requestedCount > 0 ? requestedCount : job.sizing().balanced(fewest, footprint);
    if (job.format() == InputFormat.JSON
        && requestedCount > 1
        && footprint.rows() / count < FEWEST_ROWS_TO_CUT_BY_BYTES) {
      return null;
    }
    List<Cutter.Group> groups = Cutter.cut(files, (int) Math.min(count, footprint.rows()));
    boolean cuttable = files.stream().allMatch(FileOutline::splittable);
    boolean even = groups.stream().allMatch(group -> group.share() * fewest < 1.5);
    return cuttable || (even && groups.size() >= requestedCount) ? groups : null;
  }

  /** JSON keys and flattened fields are known only once every row has been seen. */
  private void requireColumns(InputTally input) {
    boolean anyKept = input.read() + input.unnested() > input.filtered();
    if (table.ingestion().needsWholeRows() ? anyKept : input.read() > 0) {
      requireColumns("The input", input.columns());
    }
  }

  private BuildResult reconcile(InputTally scattered, List<SegmentOrder.Outcome> outcomes) {
    InputTally input = scattered;
    List<BuiltSegment> segments = new ArrayList<>();
    for (SegmentOrder.Outcome outcome : outcomes) {
      input = input.plus(outcome.input());
      if (outcome.segment() != null) {
        segments.add(outcome.segment());
      }
    }
    requireColumns(input);
    long written = segments.stream().mapToLong(BuiltSegment::rows).sum();
    long expected = job.format() == InputFormat.PARQUET ? footprint.rows() : input.read();
    if (input.read() != expected || expected + input.unnested() != written + input.filtered()) {
      throw BackfillException.data(
          "Rows do not add up: the input has %d, %d were read, %d unnested, %d filtered and %d written."
              .formatted(expected, input.read(), input.unnested(), input.filtered(), written),
          "Check that the input did not change during the run, and run it again.");
    }
    return new BuildResult(segments, input.read(), input.unnested(), input.filtered(), written);
  }
}
