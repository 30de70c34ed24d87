package io.pinotext.segment.resolution;

import io.pinotext.spi.patch.Feature;
import io.pinotext.spi.patch.Patch;
import net.bytebuddy.asm.Advice;
import org.apache.pinot.segment.local.indexsegment.immutable.ImmutableSegmentImpl;
import org.apache.pinot.segment.local.indexsegment.mutable.MutableSegmentImpl;
import org.apache.pinot.segment.spi.IndexSegment;
import org.apache.pinot.segment.spi.datasource.DataSource;
import org.apache.pinot.spi.data.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Hands queries each column as the table declares it. Only queries pass a schema, so ingestion,
 * commit and reload go on seeing what is stored.
 */
@Patch(
    feature = Feature.SCHEMA_RESOLUTION,
    type = {ImmutableSegmentImpl.class, MutableSegmentImpl.class},
    method = "getDataSource",
    parameters = {String.class, Schema.class})
final class DataSourcePatch {
  private DataSourcePatch() {}

  /**
   * After Pinot's own look-up, which has brought the segment into the processor's cache. That
   * throws for a column that it cannot make up, such as a MAP.
   */
  @Advice.OnMethodExit(onThrowable = RuntimeException.class)
  @SuppressWarnings("UnusedVariable") // Assigning the parameters sets the method's outcome.
  static void exit(
      @Advice.This IndexSegment segment,
      @Advice.Argument(0) String column,
      @Advice.Argument(1) @Nullable Schema schema,
      @Advice.FieldValue("_" + Segments.SHAPE) @Nullable Object shape,
      @Advice.Return(readOnly = false) DataSource result,
      @Advice.Thrown(readOnly = false) @Nullable Throwable thrown) {
    DataSource resolved =
        StoredShape.isKnownToAgree(shape, schema)
            ? null
            : Segments.resolve(segment, column, schema);
    if (resolved != null) {
      result = resolved;
      thrown = null;
    }
  }
}
