package io.pinotext.core.resolution;

import io.pinotext.spi.patch.Feature;
import io.pinotext.spi.patch.Patch;
import net.bytebuddy.asm.Advice;
import org.apache.pinot.core.query.request.context.QueryContext;
import org.apache.pinot.core.query.selection.SelectionOperatorUtils;
import org.apache.pinot.segment.spi.IndexSegment;

/** Expands {@code SELECT *} to the table's columns, not each segment's. */
@Patch(
    feature = Feature.SCHEMA_RESOLUTION,
    type = SelectionOperatorUtils.class,
    method = "extractExpressions",
    parameters = {QueryContext.class, IndexSegment.class})
final class StarExpansionPatch {
  private StarExpansionPatch() {}

  @Advice.OnMethodEnter
  @SuppressWarnings("UnusedVariable") // Assigning the parameter replaces the method's argument.
  static void enter(
      @Advice.Argument(0) QueryContext query,
      @Advice.Argument(value = 1, readOnly = false) IndexSegment segment) {
    segment = StarExpansion.source(segment, query);
  }
}
