package io.pinotext.core.lookup;

import io.pinotext.spi.patch.Feature;
import io.pinotext.spi.patch.Patch;
import net.bytebuddy.asm.Advice;
import org.apache.pinot.segment.local.segment.readers.PinotSegmentRecordReader;
import org.apache.pinot.segment.spi.IndexSegment;

/** Reads a dimension table's rows in the schema's types. */
@Patch(
    feature = Feature.SCHEMA_RESOLUTION,
    type = PinotSegmentRecordReader.class,
    method = "init",
    parameters = IndexSegment.class)
final class LookupRowsPatch {
  private LookupRowsPatch() {}

  @Advice.OnMethodEnter
  static void enter(@Advice.Argument(value = 0, readOnly = false) IndexSegment segment) {
    segment = LookupTables.viewOf(segment);
  }
}
