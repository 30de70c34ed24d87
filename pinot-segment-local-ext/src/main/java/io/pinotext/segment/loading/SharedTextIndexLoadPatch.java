package io.pinotext.segment.loading;

import io.pinotext.spi.patch.Feature;
import io.pinotext.spi.patch.Patch;
import net.bytebuddy.asm.Advice;
import org.apache.pinot.segment.local.segment.index.loader.IndexLoadingConfig;
import org.apache.pinot.segment.local.segment.index.loader.SegmentPreProcessor;
import org.apache.pinot.segment.spi.store.SegmentDirectory;

/** Leaves the multi-column text index alone if a segment stores one of its columns as numbers. */
@Patch(
    feature = Feature.SCHEMA_RESOLUTION,
    type = SegmentPreProcessor.class,
    method = {"needProcessMultiColumnTextIndex", "processMultiColTextIndex"})
final class SharedTextIndexLoadPatch {
  private SharedTextIndexLoadPatch() {}

  @Advice.OnMethodEnter(skipOn = Advice.OnNonDefaultValue.class)
  static boolean enter(
      @Advice.FieldValue("_segmentDirectory") SegmentDirectory segment,
      @Advice.FieldValue("_indexLoadingConfig") IndexLoadingConfig loading) {
    return LoadableIndexes.blockSharedIndex(segment, loading);
  }
}
