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

  @Advice.OnMethodEnter(skipOn = Advice.OnNonDefaultValue.class)
  static @Nullable DataSource enter(
      @Advice.This IndexSegment segment,
      @Advice.Argument(0) String column,
      @Advice.Argument(1) @Nullable Schema schema,
      @Advice.FieldValue("_" + Segments.SHAPE) @Nullable Object shape) {
    return StoredShape.isKnownToAgree(shape, schema)
        ? null
        : Segments.resolve(segment, column, schema);
  }

  @Advice.OnMethodExit
  @SuppressWarnings("UnusedVariable") // Assigning the parameter sets the method's result.
  static void exit(
      @Advice.Enter @Nullable DataSource resolved,
      @Advice.Return(readOnly = false) DataSource result) {
    if (resolved != null) {
      result = resolved;
    }
  }
}
