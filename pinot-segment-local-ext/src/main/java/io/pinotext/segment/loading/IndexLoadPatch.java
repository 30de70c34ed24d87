package io.pinotext.segment.loading;

import io.pinotext.spi.patch.Feature;
import io.pinotext.spi.patch.Patch;
import net.bytebuddy.asm.Advice;
import org.apache.pinot.segment.local.segment.index.loader.IndexLoadingConfig;
import org.apache.pinot.segment.local.segment.index.loader.SegmentPreProcessor;
import org.apache.pinot.segment.spi.index.IndexHandler;
import org.apache.pinot.segment.spi.index.IndexType;
import org.apache.pinot.segment.spi.store.SegmentDirectory;

/** Builds no index that a column's stored type cannot have. */
@Patch(
    feature = Feature.SCHEMA_RESOLUTION,
    type = SegmentPreProcessor.class,
    method = "createHandler")
final class IndexLoadPatch {
  private IndexLoadPatch() {}

  @Advice.OnMethodExit
  static void exit(
      @Advice.Argument(0) IndexType<?, ?, ?> type,
      @Advice.FieldValue("_segmentDirectory") SegmentDirectory segment,
      @Advice.FieldValue("_indexLoadingConfig") IndexLoadingConfig loading,
      @Advice.Return(readOnly = false) IndexHandler handler) {
    handler = LoadableIndexes.handler(handler, type, segment, loading);
  }
}
