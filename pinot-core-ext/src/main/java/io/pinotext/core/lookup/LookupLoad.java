package io.pinotext.core.lookup;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toList;

import io.pinotext.segment.resolution.SegmentColumns;
import io.pinotext.segment.resolution.SegmentDrift;
import io.pinotext.segment.resolution.SegmentView;
import io.pinotext.segment.resolution.Segments;
import io.pinotext.segment.resolution.TableSchema;
import io.pinotext.spi.widening.TypeChange;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.apache.pinot.segment.local.segment.readers.PinotSegmentColumnReader;
import org.apache.pinot.segment.spi.IndexSegment;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.exception.QueryErrorCode;
import org.apache.pinot.spi.exception.QueryException;
import org.jspecify.annotations.Nullable;

/** One load of a dimension table's rows into Pinot's look-up table, in the schema's types. */
final class LookupLoad {
  private final TableSchema table;
  private final Map<String, String> refusals = new HashMap<>();

  /** Shared by all loads of the table, and set before the one that changes the key takes effect. */
  private final AtomicBoolean keyHasChanged;

  LookupLoad(TableSchema table, @Nullable LookupLoad previous) {
    this.table = table;
    keyHasChanged = previous == null ? new AtomicBoolean() : previous.keyHasChanged;
    if (previous != null && !keyTypes().equals(previous.keyTypes())) {
      keyHasChanged.set(true);
    }
  }

  private List<String> keyTypes() {
    return requireNonNullElse(table.schema().getPrimaryKeyColumns(), List.<String>of()).stream()
        .map(table.columns()::get)
        .filter(Objects::nonNull)
        .map(TypeChange::typeOf)
        .collect(toList());
  }

  boolean keyHasChanged() {
    return keyHasChanged.get();
  }

  TableSchema table() {
    return table;
  }

  /**
   * The segment to read. A column with a value that does not convert is left as it is stored, so
   * that the segment loads, and only the queries of that column fail.
   */
  IndexSegment viewOf(IndexSegment segment) {
    SegmentColumns columns = Segments.columnsOf(segment);
    SegmentDrift drift = columns == null ? null : columns.compareWith(table);
    if (drift == null || drift.isNone()) {
      return segment;
    }
    IndexSegment converted = SegmentView.of(segment, table.schema(), null);
    Schema readable = new Schema();
    readable.setEnableColumnBasedNullHandling(table.schema().isEnableColumnBasedNullHandling());
    for (FieldSpec column : table.columns().values()) {
      TypeChange change = drift.changeOf(column.getName());
      readable.addField(
          change == null || converts(converted, column.getName()) ? column : change.stored());
    }
    return SegmentView.of(segment, readable, null);
  }

  private boolean converts(IndexSegment view, String column) {
    try (PinotSegmentColumnReader reader = new PinotSegmentColumnReader(view, column)) {
      IntStream.range(0, view.getSegmentMetadata().getTotalDocs()).forEach(reader::getValue);
      return true;
    } catch (QueryException refusal) {
      refusals.put(column, String.valueOf(refusal.getMessage()));
      return false;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void requireConverted(String column) {
    String refusal = refusals.get(column);
    if (refusal != null) {
      throw new QueryException(QueryErrorCode.QUERY_EXECUTION, refusal);
    }
  }
}
