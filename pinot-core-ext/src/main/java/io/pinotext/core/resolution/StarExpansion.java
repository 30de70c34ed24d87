package io.pinotext.core.resolution;

import io.pinotext.segment.resolution.SegmentColumns;
import io.pinotext.segment.resolution.SegmentView;
import io.pinotext.segment.resolution.Segments;
import java.util.List;
import org.apache.pinot.common.request.context.ExpressionContext;
import org.apache.pinot.core.query.request.context.QueryContext;
import org.apache.pinot.segment.spi.IndexSegment;
import org.apache.pinot.spi.data.Schema;

/**
 * A {@code SELECT *} that reaches a server unexpanded, as from a connector. Pinot expands it for
 * each segment, and then drops the segments whose columns differ from the first's.
 */
public final class StarExpansion {
  private StarExpansion() {}

  static boolean selectsAll(QueryContext query) {
    List<ExpressionContext> selected = query.getSelectExpressions();
    return selected.size() == 1 && "*".equals(selected.get(0).getIdentifier());
  }

  /** The segment from which to take the column names. */
  public static IndexSegment source(IndexSegment segment, QueryContext query) {
    Schema schema = query.getSchema();
    SegmentColumns columns =
        schema != null && selectsAll(query) ? Segments.columnsOf(segment) : null;
    return schema == null || columns == null || columns.agreesWith(schema)
        ? segment
        : SegmentView.of(segment, schema, null);
  }
}
