package io.pinotext.segment.resolution;

import io.pinotext.spi.patch.AddsProperty;
import io.pinotext.spi.patch.Feature;
import org.apache.pinot.segment.local.indexsegment.immutable.ImmutableSegmentImpl;
import org.apache.pinot.segment.local.indexsegment.mutable.MutableSegmentImpl;

/** Gives a segment a place for its {@link SegmentColumns}. */
@AddsProperty(
    feature = Feature.SCHEMA_RESOLUTION,
    type = {ImmutableSegmentImpl.class, MutableSegmentImpl.class},
    name = Segments.PROPERTY)
final class SegmentColumnsPatch {
  private SegmentColumnsPatch() {}
}
