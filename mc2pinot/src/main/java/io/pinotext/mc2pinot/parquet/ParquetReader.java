package io.pinotext.mc2pinot.parquet;

import static java.util.Objects.requireNonNull;

import io.pinotext.mc2pinot.read.BatchReader;
import io.pinotext.mc2pinot.read.FileBytes;
import io.pinotext.mc2pinot.read.Slice;
import io.pinotext.mc2pinot.read.SourceBatch;
import io.pinotext.mc2pinot.read.SourceColumn;
import io.pinotext.mc2pinot.read.SourceType;
import io.pinotext.mc2pinot.read.WantedColumn;
import io.pinotext.mc2pinot.read.WantedColumns;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/** Reads a range of a Parquet file's rows, and only the columns that the table uses. */
public final class ParquetReader implements BatchReader {
  private static final long BATCH_BYTES = 8 << 20;
  private static final int HEAP_PER_LEVEL = 12;

  private final FileBytes bytes;
  private final Slice slice;
  private final ZoneId zone;
  private final int mostRows;
  private final Footer footer;
  private final Map<WantedColumn, Field> fields;
  private final Iterator<RowGroup> groups;
  private final Map<Field, LeafReader> readers = new HashMap<>();
  private final Map<Field, SourceType> types = new HashMap<>();
  private long position;
  private long groupEnd;
  private int batchRows;

  public ParquetReader(
      FileBytes bytes, Slice slice, WantedColumns wanted, ZoneId zone, int mostRows)
      throws IOException {
    this.bytes = bytes;
    this.slice = slice;
    this.zone = zone;
    this.mostRows = mostRows;
    footer = Footer.read(bytes);
    fields = footer.match(wanted, bytes.file());
    groups = footer.rowGroups().iterator();
    position = slice.from();
  }

  @Override
  public @Nullable SourceBatch next() throws IOException {
    if (position == slice.to()) {
      return null;
    }
    while (position >= groupEnd) {
      openNextGroup();
    }
    int rows = (int) Math.min(batchRows, Math.min(groupEnd, slice.to()) - position);
    Map<String, SourceColumn> columns = new HashMap<>();
    for (Map.Entry<WantedColumn, Field> entry : fields.entrySet()) {
      SourceColumn column = read(entry.getKey(), entry.getValue(), rows);
      for (String name : entry.getKey().names()) {
        columns.put(name, column);
      }
    }
    long first = position;
    position += rows;
    if (position == groupEnd && !readers.values().stream().allMatch(LeafReader::isExhausted)) {
      throw new IOException("a column has more rows than its row group");
    }
    return new SourceBatch(rows, columns, row -> bytes.file() + ", row " + (first + row + 1));
  }

  private void openNextGroup() throws IOException {
    RowGroup group = groups.next();
    long groupStart = groupEnd;
    groupEnd += group.getNum_rows();
    if (position >= groupEnd) {
      return;
    }
    double heap = 1;
    for (Field field : fields.values()) {
      for (Field leaf : field.leaves()) {
        ColumnMetaData chunk = group.getColumns().get(leaf.firstLeaf()).getMeta_data();
        LeafReader reader = readers.get(leaf);
        if (reader == null) {
          reader = new LeafReader(bytes, leaf, chunk);
          readers.put(leaf, reader);
          types.put(leaf, LeafTypes.of(leaf.element(), zone));
        } else {
          reader.moveTo(bytes, chunk);
        }
        reader.skip(position - groupStart);
        heap +=
            chunk.getTotal_uncompressed_size() + (double) HEAP_PER_LEVEL * chunk.getNum_values();
      }
    }
    batchRows = (int) Math.max(1, Math.min(mostRows, BATCH_BYTES / heap * group.getNum_rows()));
  }

  private SourceColumn read(WantedColumn wanted, Field field, int rows) throws IOException {
    List<LeafRows> leaves = new ArrayList<>();
    List<SourceType> leafTypes = new ArrayList<>();
    for (Field leaf : field.leaves()) {
      leaves.add(requireNonNull(readers.get(leaf)).read(rows));
      leafTypes.add(requireNonNull(types.get(leaf)));
    }
    if (field.isLeaf() && !field.isRepeated()) {
      return new SourceColumn.Typed(leaves.get(0).asSingleValues(), leafTypes.get(0));
    }
    if (field.isListOfPrimitives() && wanted.multiValue() && !wanted.transformed()) {
      return new SourceColumn.Typed(leaves.get(0).asMultiValues(rows), leafTypes.get(0));
    }
    return Assembler.assemble(field, leaves, leafTypes, rows);
  }

  @Override
  public double fractionRead() {
    return (double) (position - slice.from()) / slice.length();
  }

  @Override
  public Set<String> columnNames() {
    return footer.columnNames();
  }

  @Override
  public void close() {
    readers.clear();
  }
}
