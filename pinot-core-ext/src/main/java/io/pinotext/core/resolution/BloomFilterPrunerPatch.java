package io.pinotext.core.resolution;

import io.pinotext.spi.patch.Feature;
import io.pinotext.spi.patch.Patch;
import net.bytebuddy.asm.Advice;
import org.apache.pinot.common.request.context.predicate.Predicate;
import org.apache.pinot.core.query.pruner.BloomFilterSegmentPruner;
import org.apache.pinot.core.query.request.context.QueryContext;
import org.apache.pinot.segment.spi.IndexSegment;
import org.jspecify.annotations.Nullable;

/** Asks a converted column's bloom filter for the stored form of a literal. */
@Patch(
    feature = Feature.SCHEMA_RESOLUTION,
    type = BloomFilterSegmentPruner.class,
    method = "pruneSegmentWithPredicate")
final class BloomFilterPrunerPatch {
  private BloomFilterPrunerPatch() {}

  @Advice.OnMethodEnter(skipOn = Advice.OnNonDefaultValue.class)
  static @Nullable Boolean enter(
      @Advice.Argument(0) IndexSegment segment,
      @Advice.Argument(1) Predicate predicate,
      @Advice.Argument(4) QueryContext query,
      @Advice.FieldValue("_inPredicateThreshold") int maxLiterals) {
    return BloomFilters.rulesOut(segment, predicate, query, maxLiterals);
  }

  @Advice.OnMethodExit
  @SuppressWarnings("UnusedVariable") // Assigning the parameter sets the method's result.
  static void exit(
      @Advice.Enter @Nullable Boolean ruledOut, @Advice.Return(readOnly = false) boolean result) {
    if (ruledOut != null) {
      result = ruledOut;
    }
  }
}
