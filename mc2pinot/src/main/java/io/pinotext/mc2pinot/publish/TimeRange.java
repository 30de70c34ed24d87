package io.pinotext.mc2pinot.publish;

import io.pinotext.mc2pinot.build.BuiltSegment;
import io.pinotext.mc2pinot.controller.SegmentRecord;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** From the first to the last time of some rows. Rows without times may be anywhere. */
public record TimeRange(long startMillis, long endMillis) {
  static TimeRange of(BuiltSegment segment) {
    return of(segment.startMillis(), segment.endMillis());
  }

  static TimeRange of(SegmentRecord segment) {
    return of(segment.startMillis(), segment.endMillis());
  }

  private static TimeRange of(@Nullable Long start, @Nullable Long end) {
    return new TimeRange(
        Objects.requireNonNullElse(start, Long.MIN_VALUE),
        Objects.requireNonNullElse(end, Long.MAX_VALUE));
  }

  boolean overlaps(TimeRange other) {
    return startMillis <= other.endMillis && other.startMillis <= endMillis;
  }

  TimeRange span(TimeRange other) {
    return new TimeRange(
        Math.min(startMillis, other.startMillis), Math.max(endMillis, other.endMillis));
  }
}
