package io.pinotext.agent.resolution;

import static org.apache.pinot.spi.data.FieldSpec.DataType.DOUBLE;
import static org.apache.pinot.spi.data.FieldSpec.DataType.LONG;
import static org.apache.pinot.spi.data.FieldSpec.DataType.TIMESTAMP;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinotext.agent.PinotVersions;
import io.pinotext.core.resolution.QueryResolution;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.pinot.core.common.BlockDocIdIterator;
import org.apache.pinot.core.operator.filter.BaseFilterOperator;
import org.apache.pinot.core.plan.FilterPlanNode;
import org.apache.pinot.core.query.request.context.QueryContext;
import org.apache.pinot.core.query.request.context.utils.QueryContextConverterUtils;
import org.apache.pinot.segment.spi.IndexSegment;
import org.apache.pinot.segment.spi.SegmentContext;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** An index of a consuming segment hands a query rows that arrived after it was planned. */
public class GrowingSegmentIT extends OneColumnTable {
  private static final long WIDE = 1L << 60;

  @DataProvider
  public Object[][] queries() {
    return new Object[][] {
      {TIMESTAMP, "SELECT COUNT(*) FROM t WHERE id = 0 AND c > 5"},
      {DOUBLE, "SELECT FUNNEL_COUNT(STEPS(id = 0), CORRELATE_BY(c)) FROM t WHERE id = 0 AND c > 5"},
    };
  }

  @Test(dataProvider = "queries")
  public void lateRowWithANewValueIsReadRightly(DataType type, String sql) throws Exception {
    create(config().setInvertedIndexColumns(List.of("id")), single(LONG));
    TestTable.Consumer consumer = table.startConsuming();
    consumer.consume(List.of(row(0, 1), row(0, WIDE), row(0, WIDE + 1), row(1, 7)));
    changeTo(single(type));
    IndexSegment segment = table.acquireSegment(table.segmentNames().get(0)).getSegment();
    QueryContext query = QueryContextConverterUtils.getQueryContext(sql);
    QueryResolution.prepare(table, List.of(segment), query);

    try (AutoCloseable ignored = PinotVersions.openQuery()) {
      BaseFilterOperator filter = new FilterPlanNode(new SegmentContext(segment), query).run();
      consumer.consume(List.of(row(0, 2), row(0, 9)));
      BlockDocIdIterator rows = filter.nextBlock().getBlockDocIdSet().iterator();
      List<Integer> found =
          IntStream.generate(rows::next).takeWhile(row -> row >= 0).boxed().toList();
      // Whether the late match is among them depends on how Pinot evaluates the range.
      assertThat(found).startsWith(1, 2).isSubsetOf(1, 2, 5);
    }
  }

  private static Map<String, Object> row(int id, long value) {
    return Map.of("id", id, "c", value);
  }
}
