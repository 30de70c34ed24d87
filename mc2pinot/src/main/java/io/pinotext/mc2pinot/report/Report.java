package io.pinotext.mc2pinot.report;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinotext.mc2pinot.build.BuildResult;
import io.pinotext.mc2pinot.build.BuiltSegment;
import io.pinotext.mc2pinot.failure.BackfillException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.pinot.spi.utils.JsonUtils;
import org.jspecify.annotations.Nullable;

/** What a run did, for the closing summary and {@code --report}. */
public final class Report {
  private static final int VERSION = 1;

  /** What queries on the table see. */
  public enum Visible {
    OLD("The table is unchanged."),
    OLD_OR_NEW("The table holds either all the old rows or all the new ones."),
    MIXED("The table may hold part of this load: a rerun finishes it."),
    NEW("The new segments are published.");

    private final String sentence;

    Visible(String sentence) {
      this.sentence = sentence;
    }

    public String sentence() {
      return sentence;
    }
  }

  private final long startNanos = System.nanoTime();
  private final Map<String, Duration> steps = new LinkedHashMap<>();
  private final List<String> warnings = new ArrayList<>();
  private @Nullable String table;
  private @Nullable String key;
  private @Nullable String run;
  private @Nullable String output;
  private int inputFiles;
  private long inputBytes;
  private BuildResult built = new BuildResult(List.of(), 0, 0, 0, 0);
  private List<BuiltSegment> segments = List.of();
  private Set<String> replaced = Set.of();
  private Visible visible = Visible.OLD;

  public void started(String tableName, String loadKey, String runId) {
    table = tableName;
    key = loadKey;
    run = runId;
  }

  public void read(int files, long bytes) {
    inputFiles = files;
    inputBytes = bytes;
  }

  public void built(BuildResult result) {
    built = result;
    segments = result.segments();
  }

  public void wroteTo(String folder) {
    output = folder;
  }

  public void publishing(List<BuiltSegment> newSegments, Set<String> oldSegments) {
    segments = newSegments;
    replaced = oldSegments;
  }

  public void nowVisible(Visible now) {
    visible = now;
  }

  public Visible visible() {
    return visible;
  }

  /** Whether the run got past its checks on the way to a table. */
  public boolean concernsTable() {
    return run != null && output == null;
  }

  synchronized void took(String step, Duration time) {
    steps.merge(step, time, Duration::plus);
  }

  synchronized void warn(String warning) {
    warnings.add(warning);
  }

  public synchronized String summary() {
    String made =
        Figures.count(built.rowsWritten(), "row")
            + " in "
            + Figures.count(segments.size(), "segment")
            + " ("
            + Figures.size(segments.stream().mapToLong(BuiltSegment::size).sum())
            + ")";
    return String.join(
        System.lineSeparator(),
        output != null
            ? "Wrote " + made + " to " + output + "."
            : "Published %s to %s as key %s, replacing %s."
                .formatted(made, table, key, Figures.count(replaced.size(), "segment")),
        "Read %s from %s (%s); unnesting added %s and the filter dropped %s."
            .formatted(
                Figures.count(built.rowsRead(), "row"),
                Figures.count(inputFiles, "file"),
                Figures.size(inputBytes),
                Figures.count(built.rowsUnnested()),
                Figures.count(built.rowsFiltered())),
        steps.entrySet().stream()
            .map(step -> step.getKey() + " " + Figures.time(step.getValue()))
            .collect(Collectors.joining(", ", "Took " + Figures.time(elapsed()) + ": ", ".")));
  }

  public synchronized String json(int exitCode, List<BackfillException> errors) {
    ObjectNode json =
        JsonUtils.newObjectNode()
            .put("version", VERSION)
            .put("exitCode", exitCode)
            .put("visible", visible.name().toLowerCase(Locale.ROOT))
            .put("table", table)
            .put("key", key)
            .put("run", run)
            .put("output", output)
            .put("inputFiles", inputFiles)
            .put("inputBytes", inputBytes)
            .put("rowsRead", built.rowsRead())
            .put("rowsUnnested", built.rowsUnnested())
            .put("rowsFiltered", built.rowsFiltered())
            .put("rowsWritten", built.rowsWritten());
    ArrayNode segmentList = json.putArray("segments");
    for (BuiltSegment segment : segments) {
      segmentList
          .addObject()
          .put("name", segment.name())
          .put("partition", segment.partition())
          .put("rows", segment.rows())
          .put("bytes", segment.size())
          .put("startMillis", segment.startMillis())
          .put("endMillis", segment.endMillis());
    }
    replaced.forEach(json.putArray("replacedSegments")::add);
    ObjectNode seconds = json.putObject("seconds").put("total", elapsed().toMillis() / 1e3);
    steps.forEach((step, time) -> seconds.put(step, time.toMillis() / 1e3));
    warnings.forEach(json.putArray("warnings")::add);
    ArrayNode errorList = json.putArray("errors");
    for (BackfillException error : errors) {
      errorList.addObject().put("problem", error.getMessage()).put("remedy", error.remedy());
    }
    return json.toPrettyString() + "\n";
  }

  private Duration elapsed() {
    return Duration.ofNanos(System.nanoTime() - startNanos);
  }
}
