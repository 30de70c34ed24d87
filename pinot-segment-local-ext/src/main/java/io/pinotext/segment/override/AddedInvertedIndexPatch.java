package io.pinotext.segment.override;

import io.pinotext.spi.patch.Feature;
import io.pinotext.spi.patch.Patch;
import net.bytebuddy.asm.Advice;
import org.apache.pinot.segment.local.segment.index.inverted.InvertedIndexType;
import org.apache.pinot.segment.spi.index.mutable.MutableIndex;
import org.apache.pinot.segment.spi.index.mutable.provider.MutableIndexContext;
import org.apache.pinot.spi.config.table.IndexConfig;
import org.jspecify.annotations.Nullable;

/** Creates the inverted indexes that an override adds, and leaves all others to Pinot. */
@Patch(
    feature = Feature.CONSUMING_OVERRIDE,
    type = InvertedIndexType.class,
    method = "createMutableIndex",
    parameters = {MutableIndexContext.class, IndexConfig.class})
final class AddedInvertedIndexPatch {
  private AddedInvertedIndexPatch() {}

  @Advice.OnMethodExit
  static void exit(
      @Advice.Argument(1) IndexConfig config,
      @Advice.Return(readOnly = false) @Nullable MutableIndex index) {
    index = AddedInvertedIndex.choose(config, index);
  }
}
