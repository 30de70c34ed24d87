package io.pinotext.benchmarks.resolution;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.pinot.segment.local.segment.creator.impl.SegmentIndexCreationDriverImpl;
import org.apache.pinot.segment.spi.creator.SegmentGeneratorConfig;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.config.table.TableType;
import org.apache.pinot.spi.data.DimensionFieldSpec;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.data.readers.RecordReader;
import org.apache.pinot.spi.data.readers.RecordReaderConfig;
import org.apache.pinot.spi.utils.builder.TableConfigBuilder;
import org.jspecify.annotations.Nullable;

/** Tables of 5 million rows, built by Pinot's own builder on first use and kept under target. */
enum Tables {
  /** Built before every {@link Change}. */
  CHANGED(10, false, List.of(Change.values())),
  /** The same rows, built after. */
  TWIN(10, true, List.of(Change.values())),
  /** So many segments that the work done for each one outweighs the scan. */
  SMALL_SEGMENTS(1000, true, List.of(Change.INT_TO_LONG));

  private static final int ROWS = 5_000_000;

  private final int segments;
  private final boolean builtAfter;
  private final List<Change> changes;

  Tables(int segments, boolean builtAfter, List<Change> changes) {
    this.segments = segments;
    this.builtAfter = builtAfter;
    this.changes = changes;
  }

  TableConfig config() {
    return new TableConfigBuilder(TableType.OFFLINE)
        .setTableName("t")
        .setNullHandlingEnabled(true)
        .setNoDictionaryColumns(changes.stream().filter(Change::isRaw).map(Change::name).toList())
        .build();
  }

  /** The schema that queries run under. */
  Schema schema() {
    return schema(true);
  }

  private Schema schema(boolean after) {
    Schema schema = new Schema();
    schema.setSchemaName("t");
    schema.addField(new DimensionFieldSpec("id", DataType.INT, true));
    for (Change change : changes) {
      FieldSpec field = change.field(after);
      if (field != null) {
        schema.addField(field);
      }
    }
    return schema;
  }

  List<File> segmentFolders() {
    File table =
        new File(System.getProperty("root.dir", "."), "benchmarks/target/resolution/" + this);
    List<File> folders = new ArrayList<>();
    for (int segment = 0; segment < segments; segment++) {
      folders.add(new File(table, "segment" + segment));
    }
    // Two builders would race to create it.
    table.mkdirs();
    IntStream.range(0, segments)
        .filter(segment -> !folders.get(segment).exists())
        .parallel()
        .forEach(segment -> build(folders.get(segment), segment));
    return folders;
  }

  /** Pinot moves a segment to its folder only once it is whole. */
  private void build(File folder, int segment) {
    SegmentGeneratorConfig config = new SegmentGeneratorConfig(config(), schema(builtAfter));
    config.setOutDir(folder.getParent());
    config.setSegmentName(folder.getName());
    try {
      SegmentIndexCreationDriverImpl driver = new SegmentIndexCreationDriverImpl();
      driver.init(config, new Rows(changes, segment, ROWS / segments));
      driver.build();
    } catch (Exception e) {
      throw new IllegalStateException("Cannot build " + folder, e);
    }
  }

  @SuppressWarnings("serial") // Never serialized.
  private static final class Rows implements RecordReader {
    private final List<Change> changes;
    private final int segment;
    private final int count;
    private SplittableRandom random;
    private int next;

    Rows(List<Change> changes, int segment, int count) {
      this.changes = changes;
      this.segment = segment;
      this.count = count;
      this.random = new SplittableRandom(segment);
    }

    @Override
    public void init(
        File file, @Nullable Set<String> fields, @Nullable RecordReaderConfig config) {}

    @Override
    public boolean hasNext() {
      return next < count;
    }

    @Override
    public GenericRow next(GenericRow row) {
      // Ten rows share an id, which rises through the table like a time column.
      row.putValue("id", (segment * count + next++) / 10);
      changes.forEach(change -> row.putValue(change.name(), change.nextValue(random)));
      return row;
    }

    @Override
    public void rewind() {
      random = new SplittableRandom(segment);
      next = 0;
    }

    @Override
    public void close() {}
  }
}
