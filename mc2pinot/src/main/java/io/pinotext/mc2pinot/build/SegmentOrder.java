package io.pinotext.mc2pinot.build;

import io.pinotext.mc2pinot.archive.SegmentArchive;
import io.pinotext.mc2pinot.columns.ColumnStore;
import io.pinotext.mc2pinot.input.InputTally;
import io.pinotext.mc2pinot.schedule.Parallel;
import io.pinotext.mc2pinot.schedule.TaskContext;
import io.pinotext.mc2pinot.segment.SegmentWriter;
import io.pinotext.mc2pinot.table.Table;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;
import org.apache.pinot.segment.spi.index.metadata.SegmentMetadataImpl;
import org.joda.time.Interval;
import org.jspecify.annotations.Nullable;

/**
 * One segment to be built, packed and handed to the sink, wherever its rows come from.
 *
 * @param share of the whole build's rows
 */
record SegmentOrder(
    Job job, int sequence, @Nullable Integer partition, String fingerprint, double share)
    implements Serializable {

  /** Fills a store with the segment's rows. */
  @FunctionalInterface
  interface Rows {
    InputTally fill(Table table, ColumnStore store) throws IOException;
  }

  /**
   * What came of an order.
   *
   * @param segment null if no row was left for it
   */
  record Outcome(InputTally input, @Nullable BuiltSegment segment) implements Serializable {}

  private String name() {
    return job.namer().name(sequence, partition);
  }

  /** The outcome of an earlier attempt, if the sink still has this very segment. */
  @Nullable Outcome staged(TaskContext context) {
    BuiltSegment segment = job.sink().staged(name());
    if (segment == null || !segment.fingerprint().equals(fingerprint)) {
      return null;
    }
    context.progress().advanced(0, writingShare());
    return new Outcome(segment.input(), segment);
  }

  Outcome build(TaskContext context, Rows rows) throws IOException {
    Path archive = context.directory().resolve("segment.tar.gz");
    Path metadata = context.directory().resolve("metadata.tar.gz");
    Outcome outcome = context.compute(() -> build(context, rows, archive, metadata));
    if (outcome.segment() != null) {
      job.sink().accept(outcome.segment(), archive, metadata);
    }
    return outcome;
  }

  private Outcome build(TaskContext context, Rows rows, Path archive, Path metadataArchive)
      throws IOException {
    Table table = job.table();
    int columns = table.fields().size();
    Path directory = context.directory().resolve("segment").resolve(name());
    InputTally input;
    SegmentMetadataImpl metadata;
    try (ColumnStore store =
        new ColumnStore(columns, job.sizing().waitingHeap(), context.directory().resolve("rows"))) {
      input = rows.fill(table, store);
      if (store.rows() == 0) {
        context.progress().advanced(0, writingShare());
        return new Outcome(input, null);
      }
      Runnable afterColumn =
          () -> {
            Parallel.stopIfInterrupted();
            context.progress().advanced(0, writingShare() / 2 / columns);
          };
      metadata = SegmentWriter.write(table, store, directory, afterColumn);
    }
    SegmentArchive.write(directory, archive, job.options().compression());
    SegmentArchive.writeMetadata(directory, metadataArchive);
    FileUtils.deleteDirectory(directory.toFile());
    context.progress().advanced(0, writingShare() / 2);
    Interval times = metadata.getTimeInterval();
    return new Outcome(
        input,
        new BuiltSegment(
            name(),
            sequence,
            partition,
            metadata.getTotalDocs(),
            times == null ? null : times.getStartMillis(),
            times == null ? null : times.getEndMillis(),
            Long.parseLong(metadata.getCrc()),
            Files.size(archive),
            fingerprint,
            input));
  }

  private double writingShare() {
    return share * (1 - Job.READING_SHARE);
  }
}
