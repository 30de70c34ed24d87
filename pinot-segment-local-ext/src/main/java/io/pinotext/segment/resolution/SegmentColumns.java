package io.pinotext.segment.resolution;

import io.pinotext.spi.widening.TypeChange;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.pinot.segment.spi.IndexSegment;
import org.apache.pinot.segment.spi.datasource.DataSource;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Shows a segment's columns to queries as the table declares them. One lives with each segment, and
 * goes when the segment goes.
 */
public final class SegmentColumns {
  private final IndexSegment segment;
  private final Map<String, ChangedColumn> changedColumns = new ConcurrentHashMap<>();
  private volatile @Nullable Comparison comparison;
  private volatile @Nullable StoredShape shape;

  public SegmentColumns(IndexSegment segment) {
    this.segment = segment;
  }

  void setShape(StoredShape shared) {
    shape = shared;
  }

  /** How the segment differs from the table. Only the first call for a version does any work. */
  public SegmentDrift compareWith(TableSchema table) {
    Comparison last = comparison;
    if (last != null && last.table == table) {
      return last.drift;
    }
    SegmentDrift drift = SegmentDrift.between(storedSchema(), FilledColumns.of(segment), table);
    changedColumns.keySet().removeIf(column -> drift.changeOf(column) == null);
    comparison = new Comparison(table, drift);
    return drift;
  }

  /** Whether the segment is known to need nothing under this schema, as nearly all do. */
  public boolean agreesWith(Schema schema) {
    Comparison last = comparison;
    return StoredShape.isKnownToAgree(shape, schema)
        || (last != null && last.drift.isNone() && last.table.schema() == schema);
  }

  /** The column as the schema declares it, or null if Pinot's own answer is that already. */
  public @Nullable DataSource resolve(String column, Schema schema) {
    FieldSpec declared = declared(column, schema);
    if (declared == null) {
      return null;
    }
    FieldSpec stored = storedSchema().getFieldSpecFor(column);
    String time = TruncatedTime.sourceOf(column);
    if (time != null) {
      // A reload truncates what is stored, even if that is another type's default.
      ConvertedColumn converted = converted(time, schema);
      return stored != null && (converted == null || !converted.replacesDefault())
          ? null
          : TruncatedTime.of(segment.getDataSource(time, schema), declared);
    }
    if (stored != null && TypeChange.exists(stored, declared)) {
      return convert(stored, declared, schema);
    }
    Comparison last = comparison;
    TableSchema table = last == null ? null : last.table;
    return stored == null
            || (table != null && FilledColumns.isToBeReplaced(segment, declared, table))
        ? AddedColumn.of(segment, declared, schema, table)
        : null;
  }

  /** The column in the schema's type, or null unless the segment stores it in another. */
  public @Nullable ConvertedColumn converted(String column, Schema schema) {
    FieldSpec declared = declared(column, schema);
    FieldSpec stored = declared == null ? null : storedSchema().getFieldSpecFor(column);
    return declared == null || stored == null ? null : convert(stored, declared, schema);
  }

  private @Nullable FieldSpec declared(String column, Schema schema) {
    FieldSpec declared = agreesWith(schema) ? null : schema.getFieldSpecFor(column);
    return declared != null && TableSchema.isStored(declared) ? declared : null;
  }

  private @Nullable ConvertedColumn convert(FieldSpec stored, FieldSpec declared, Schema schema) {
    if (!TypeChange.exists(stored, declared)) {
      return null;
    }
    ChangedColumn column = changedColumns.get(stored.getName());
    if (column == null || !column.change().declared().equals(declared)) {
      column = new ChangedColumn(segment, new TypeChange(stored, declared));
      changedColumns.put(stored.getName(), column);
    }
    return column.view(schema.hasColumn(TableSchema.NEEDS_DICTIONARIES));
  }

  private Schema storedSchema() {
    return segment.getSegmentMetadata().getSchema();
  }

  private static final class Comparison {
    final TableSchema table;
    final SegmentDrift drift;

    Comparison(TableSchema table, SegmentDrift drift) {
      this.table = table;
      this.drift = drift;
    }
  }
}
