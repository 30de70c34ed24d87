package io.pinotext.segment.resolution;

import static java.util.Objects.requireNonNull;

import io.pinotext.spi.patch.AddedFields;
import java.lang.invoke.VarHandle;
import org.apache.pinot.segment.local.indexsegment.immutable.ImmutableSegmentImpl;
import org.apache.pinot.segment.local.indexsegment.mutable.MutableSegmentImpl;
import org.apache.pinot.segment.spi.IndexSegment;
import org.apache.pinot.segment.spi.datasource.DataSource;
import org.apache.pinot.spi.data.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Finds a segment's {@link SegmentColumns}. Every query does so for every segment, which is why
 * they are kept in a field that the agent adds to the segment, and not in a weak map.
 */
public final class Segments {
  static final String PROPERTY = "resolvedColumns";
  static final String SHAPE = "storedShape";

  private static final VarHandle OF_IMMUTABLE =
      AddedFields.of(ImmutableSegmentImpl.class, PROPERTY);
  private static final VarHandle OF_CONSUMING = AddedFields.of(MutableSegmentImpl.class, PROPERTY);
  private static final VarHandle SHAPE_OF_IMMUTABLE =
      AddedFields.of(ImmutableSegmentImpl.class, SHAPE);
  private static final VarHandle SHAPE_OF_CONSUMING =
      AddedFields.of(MutableSegmentImpl.class, SHAPE);

  private Segments() {}

  /** Null for a kind of segment that is left to Pinot, such as an empty one. */
  public static @Nullable SegmentColumns columnsOf(IndexSegment segment) {
    Object columns;
    if (segment instanceof ImmutableSegmentImpl) {
      columns = OF_IMMUTABLE.getVolatile((ImmutableSegmentImpl) segment);
      return columns != null ? (SegmentColumns) columns : attach(OF_IMMUTABLE, segment);
    }
    if (segment instanceof MutableSegmentImpl) {
      columns = OF_CONSUMING.getVolatile((MutableSegmentImpl) segment);
      return columns != null ? (SegmentColumns) columns : attach(OF_CONSUMING, segment);
    }
    return null;
  }

  /** The column as the schema declares it, or null if Pinot's own answer is that already. */
  public static @Nullable DataSource resolve(
      IndexSegment segment, String column, @Nullable Schema schema) {
    SegmentColumns columns = columnsOf(segment);
    return columns == null || schema == null ? null : columns.resolve(column, schema);
  }

  /** The column in the schema's type, or null unless the segment stores it in another. */
  public static @Nullable ConvertedColumn converted(
      IndexSegment segment, String column, @Nullable Schema schema) {
    SegmentColumns columns = columnsOf(segment);
    return columns == null || schema == null ? null : columns.converted(column, schema);
  }

  /** Takes a segment that has {@link #columnsOf columns}. */
  static void setShape(IndexSegment segment, StoredShape shape) {
    (segment instanceof MutableSegmentImpl ? SHAPE_OF_CONSUMING : SHAPE_OF_IMMUTABLE)
        .setVolatile(segment, shape);
    requireNonNull(columnsOf(segment)).setShape(shape);
  }

  private static SegmentColumns attach(VarHandle field, IndexSegment segment) {
    SegmentColumns columns = new SegmentColumns(segment);
    Object earlier = field.compareAndExchange(segment, (Object) null, (Object) columns);
    return earlier == null ? columns : (SegmentColumns) earlier;
  }
}
