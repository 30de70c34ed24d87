package io.pinotext.mc2pinot.build;

import io.pinotext.mc2pinot.columns.Batch;
import io.pinotext.mc2pinot.convert.BatchConverter;
import io.pinotext.mc2pinot.input.InputTally;
import io.pinotext.mc2pinot.json.JsonReader;
import io.pinotext.mc2pinot.parquet.ParquetReader;
import io.pinotext.mc2pinot.plan.Cutter;
import io.pinotext.mc2pinot.read.BatchReader;
import io.pinotext.mc2pinot.read.FileBytes;
import io.pinotext.mc2pinot.read.Slice;
import io.pinotext.mc2pinot.read.SourceBatch;
import io.pinotext.mc2pinot.read.UnreadableFile;
import io.pinotext.mc2pinot.read.WantedColumns;
import io.pinotext.mc2pinot.schedule.Parallel;
import io.pinotext.mc2pinot.schedule.TaskContext;
import io.pinotext.mc2pinot.table.MissingColumns;
import io.pinotext.mc2pinot.table.Table;
import io.pinotext.mc2pinot.transform.RowTransforms;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.IntFunction;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Reads a group of slices as batches in the table's types, and accounts for every row. */
final class InputScan implements Closeable {
  private static final int PARALLEL_DOWNLOADS = 4;

  /** Takes the batches of a scan. */
  @FunctionalInterface
  interface BatchSink {
    /**
     * @param place names a row's file and position, for a message
     */
    void accept(Batch batch, IntFunction<String> place) throws IOException;
  }

  private final Job job;
  private final Cutter.Group group;
  private final TaskContext context;
  private final FileBytes[] files;
  private final Set<String> columnNames = new HashSet<>();
  private long rowsRead;

  /** Downloads the slices that are not local. */
  InputScan(Job job, Cutter.Group group, TaskContext context) {
    this.job = job;
    this.group = group;
    this.context = context;
    files = new FileBytes[group.slices().size()];
    List<Callable<FileBytes>> downloads = new ArrayList<>();
    for (Slice slice : group.slices()) {
      int index = downloads.size();
      Path target = context.directory().resolve("input-" + index);
      downloads.add(() -> files[index] = FileBytes.fetch(slice, job.remoteFiles(), target));
    }
    try {
      Parallel.run(PARALLEL_DOWNLOADS, downloads);
    } catch (RuntimeException e) {
      IOUtils.closeQuietly(files);
      throw e;
    }
  }

  InputTally read(Table table, int batchRows, BatchSink sink) throws IOException {
    ZoneId zone = job.options().timeZone();
    RowTransforms transforms =
        table.ingestion().transformers().isEmpty() ? null : new RowTransforms(table);
    BatchConverter converter = new BatchConverter(table, zone);
    double length = group.slices().stream().mapToLong(Slice::length).sum();
    for (int i = 0; i < files.length; i++) {
      Slice slice = group.slices().get(i);
      double share = Job.READING_SHARE * group.share() * slice.length() / length;
      try (FileBytes bytes = files[i];
          BatchReader reader = decode(slice, () -> open(bytes, slice, table, batchRows))) {
        double reported = 0;
        for (SourceBatch source; (source = next(slice, reader)) != null; ) {
          SourceBatch read = source;
          SourceBatch kept =
              transforms == null ? read : decode(slice, () -> transforms.apply(read));
          if (kept.rows() > 0) {
            if (converter.lacksTime(kept)) {
              // If this is a misspelling, the near matches say more than a null in the first row
              // would.
              MissingColumns.checkTime(table, slice.file().toString(), reader.columnNames());
            }
            sink.accept(decode(slice, () -> converter.convert(kept)), kept.place());
          }
          rowsRead += read.rows();
          context.progress().advanced(read.rows(), share * (reader.fractionRead() - reported));
          reported = reader.fractionRead();
        }
        context.progress().advanced(0, share * (1 - reported));
        columnNames.addAll(reader.columnNames());
      }
    }
    InputTally tally = new InputTally(rowsRead, 0, 0, columnNames);
    return transforms == null ? tally : tally.plus(transforms.tally());
  }

  private BatchReader open(FileBytes bytes, Slice slice, Table table, int batchRows)
      throws IOException {
    WantedColumns wanted = table.ingestion().wanted();
    return switch (job.format()) {
      case PARQUET -> new ParquetReader(bytes, slice, wanted, job.options().timeZone(), batchRows);
      case JSON -> new JsonReader(bytes, slice, wanted, batchRows);
    };
  }

  private @Nullable SourceBatch next(Slice slice, BatchReader reader) {
    return decode(slice, () -> Optional.ofNullable(reader.next())).orElse(null);
  }

  /** Damage can show in any step that looks at a file's bytes, and as any exception. */
  private <R> R decode(Slice slice, Callable<R> step) {
    Parallel.stopIfInterrupted();
    try {
      return step.call();
    } catch (Exception e) {
      Parallel.stopIfInterrupted();
      throw UnreadableFile.of(slice.file(), job.formatName(), e);
    }
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(files);
  }
}
