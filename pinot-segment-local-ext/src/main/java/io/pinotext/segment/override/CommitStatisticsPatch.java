package io.pinotext.segment.override;

import io.pinotext.spi.patch.Feature;
import io.pinotext.spi.patch.Patch;
import net.bytebuddy.asm.Advice;
import org.apache.pinot.segment.local.realtime.converter.stats.RealtimeSegmentStatsContainer;
import org.apache.pinot.segment.spi.MutableSegment;

/** Keeps an added dictionary out of the statistics that a commit writes to disk. */
@Patch(
    feature = Feature.CONSUMING_OVERRIDE,
    type = RealtimeSegmentStatsContainer.class,
    method = Patch.CONSTRUCTOR)
final class CommitStatisticsPatch {
  private CommitStatisticsPatch() {}

  @Advice.OnMethodEnter
  @SuppressWarnings("UnusedVariable") // The assignment replaces the argument.
  static void enter(@Advice.Argument(value = 0, readOnly = false) MutableSegment segment) {
    segment = CommitView.of(segment);
  }
}
