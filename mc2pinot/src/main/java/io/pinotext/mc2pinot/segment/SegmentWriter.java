package io.pinotext.mc2pinot.segment;

import com.google.common.base.Throwables;
import io.pinotext.mc2pinot.columns.ColumnStore;
import io.pinotext.mc2pinot.columns.EncodedColumn;
import io.pinotext.mc2pinot.columns.KeySort;
import io.pinotext.mc2pinot.columns.ValueOrder;
import io.pinotext.mc2pinot.failure.BackfillException;
import io.pinotext.mc2pinot.table.Table;
import io.pinotext.mc2pinot.table.TableProblems;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.pinot.segment.spi.index.metadata.SegmentMetadataImpl;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.jspecify.annotations.Nullable;

/** Writes the rows in a {@link ColumnStore} as a segment directory, sorted if the table says so. */
public final class SegmentWriter {
  private final Table table;
  private final ColumnStore store;
  private final Map<String, EncodedColumn> sortColumns = new HashMap<>();

  private SegmentWriter(Table table, ColumnStore store) {
    this.table = table;
    this.store = store;
  }

  /**
   * @param directory must not exist yet; its name becomes the segment's
   * @param afterColumn called as each column is done
   */
  public static SegmentMetadataImpl write(
      Table table, ColumnStore store, Path directory, Runnable afterColumn) throws IOException {
    ScratchBuffers buffers = ScratchBuffers.install();
    try (buffers) {
      return new SegmentWriter(table, store).write(directory, afterColumn);
    }
  }

  private SegmentMetadataImpl write(Path directory, Runnable afterColumn) throws IOException {
    String name = directory.getFileName().toString();
    String subject = "Segment " + name;
    int[] order = rowOrder();
    try (ColumnWiseCreator creator = new ColumnWiseCreator(table, directory)) {
      creator.start(name, store.rows());
      for (FieldSpec field : table.fields()) {
        subject = "Column '" + field.getName() + "' of segment " + name;
        creator.write(field, order == null ? take(field) : take(field).reorder(order));
        afterColumn.run();
      }
      subject = "Segment " + name;
      creator.seal();
      SegmentMetadataImpl metadata = new SegmentMetadataImpl(directory.toFile());
      requireStarTrees(metadata);
      return metadata;
    } catch (BackfillException e) {
      throw e;
    } catch (Exception e) {
      if (isDiskFailure(e)) {
        throw new IOException(TableProblems.reason(e), e);
      }
      throw new BackfillException(
          BackfillException.Category.DATA,
          subject + " cannot be indexed: " + TableProblems.reason(e) + ".",
          "Check that the values suit the table's indexes; if it is too large, raise"
              + " --segment-count.",
          e);
    }
  }

  private static boolean isDiskFailure(Exception failure) {
    Throwable root = Throwables.getRootCause(failure);
    return root instanceof IOException && root.getClass().getName().startsWith("java.");
  }

  private EncodedColumn take(FieldSpec field) throws IOException {
    EncodedColumn taken = sortColumns.remove(field.getName());
    return taken != null
        ? taken
        : store.take(
            table.position(field.getName()), !field.isSingleValueField(), table.nullValue(field));
  }

  /** Null if the table has no sorted column. Rows that tie keep the order of the input. */
  private int @Nullable [] rowOrder() throws IOException {
    List<String> names = table.sortedColumns();
    if (names.isEmpty()) {
      return null;
    }
    int[] order = KeySort.identity(store.rows());
    long[] keys = new long[order.length];
    for (int i = names.size() - 1; i >= 0; i--) {
      FieldSpec field = table.schema().getFieldSpecFor(names.get(i));
      EncodedColumn column = take(field);
      sortColumns.put(field.getName(), column);
      DataType type = field.getDataType().getStoredType();
      int[] ranks = ValueOrder.ranks(new ValueOrder(type, column.distinct()).sorted());
      for (int row = 0; row < order.length; row++) {
        keys[row] = ranks[column.ids()[order[row]]];
      }
      KeySort.sort(keys, order, 0, order.length);
    }
    return order;
  }

  /** Pinot logs a star-tree that fails to build, and goes on without it. */
  private void requireStarTrees(SegmentMetadataImpl metadata) {
    List<?> configured = table.generatorConfig().getStarTreeIndexConfigs();
    if (configured != null
        && !configured.isEmpty()
        && metadata.getStarTreeV2MetadataList() == null) {
      throw BackfillException.settings(
          "Pinot could not build the star-trees of segment " + metadata.getName() + ".",
          "Check that starTreeIndexConfigs names dictionary columns and known functions.");
    }
  }
}
