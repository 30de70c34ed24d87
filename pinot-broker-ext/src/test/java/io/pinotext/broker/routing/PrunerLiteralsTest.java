package io.pinotext.broker.routing;

import static org.assertj.core.api.Assertions.assertThat;

import io.pinotext.broker.schema.TableSchemas;
import java.math.BigDecimal;
import java.sql.Timestamp;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.helix.zookeeper.datamodel.ZNRecord;
import org.apache.pinot.broker.routing.segmentpruner.SinglePartitionColumnSegmentPruner;
import org.apache.pinot.broker.routing.segmentpruner.TimeSegmentPruner;
import org.apache.pinot.common.metadata.segment.SegmentPartitionMetadata;
import org.apache.pinot.common.metadata.segment.SegmentZKMetadata;
import org.apache.pinot.common.request.BrokerRequest;
import org.apache.pinot.core.query.optimizer.QueryOptimizer;
import org.apache.pinot.segment.spi.partition.MurmurPartitionFunction;
import org.apache.pinot.segment.spi.partition.metadata.ColumnPartitionMetadata;
import org.apache.pinot.spi.config.table.TableType;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.utils.builder.TableConfigBuilder;
import org.apache.pinot.sql.parsers.CalciteSqlCompiler;
import org.testng.annotations.BeforeMethod;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** Pinot's own pruners, given the filters that the patches give them. */
public class PrunerLiteralsTest {
  private static final int PARTITIONS = 1009;
  private static final long NOON = 1_700_000_000_000L;

  @BeforeMethod
  public void forgetSchemas() {
    TableSchemas.record(List.of());
  }

  private static BrokerRequest compile(Schema schema, String filter) {
    TableSchemas.record(List.of(schema));
    BrokerRequest request =
        CalciteSqlCompiler.compileToBrokerRequest("SELECT p FROM t WHERE " + filter);
    new QueryOptimizer().optimize(request.getPinotQuery(), schema);
    return request;
  }

  private static Schema partitionedOn(DataType type) {
    return new Schema.SchemaBuilder().setSchemaName("t").addSingleValueDimension("p", type).build();
  }

  private static boolean keepsSegmentHolding(Object stored, BrokerRequest request) {
    int partition =
        new MurmurPartitionFunction(PARTITIONS).getPartition(FieldSpec.getStringValue(stored));
    SegmentZKMetadata segment = new SegmentZKMetadata("segment");
    segment.setPartitionMetadata(
        new SegmentPartitionMetadata(
            Map.of(
                "p", new ColumnPartitionMetadata("Murmur", PARTITIONS, Set.of(partition), null))));
    SinglePartitionColumnSegmentPruner pruner =
        new SinglePartitionColumnSegmentPruner("t_OFFLINE", "p");
    pruner.refreshSegment("segment", segment.toZNRecord());
    return !pruner.prune(request, Set.of("segment")).isEmpty();
  }

  private static BrokerRequest respelled(BrokerRequest request) {
    return PartitionLiterals.respell("t_OFFLINE", Set.of("p"), request);
  }

  @DataProvider
  public Object[][] matchesThatStockPinotPrunes() {
    return new Object[][] {
      {5, DataType.DOUBLE, "p = 5.0"},
      {5.0, DataType.DOUBLE, "p = 5"},
      {10_000_000_000L, DataType.DOUBLE, "p IN (1.5, 1e10) AND p <> 7"},
      {(1L << 53) + 1, DataType.DOUBLE, "p = 9007199254740992"},
      {5.0f, DataType.BIG_DECIMAL, "p = 5 OR p = 6"},
      {5, DataType.BIG_DECIMAL, "p = '5.00'"},
      {new BigDecimal("5"), DataType.BIG_DECIMAL, "p = '5.0'"},
      {NOON, DataType.TIMESTAMP, "p = '" + new Timestamp(NOON) + "'"},
      {Integer.MIN_VALUE, DataType.LONG, "p = '" + Long.MIN_VALUE + "'"},
      {Integer.MIN_VALUE, DataType.STRING, "p = 'null'"},
      {Integer.MIN_VALUE, DataType.BIG_DECIMAL, "p = 0"},
    };
  }

  @Test(dataProvider = "matchesThatStockPinotPrunes")
  public void keepsASegmentThatHoldsAMatch(Object stored, DataType declared, String filter) {
    BrokerRequest request = compile(partitionedOn(declared), filter);
    assertThat(keepsSegmentHolding(stored, request)).isFalse();
    assertThat(keepsSegmentHolding(stored, respelled(request))).isTrue();
  }

  @Test
  public void stillPrunesOtherPartitions() {
    assertThat(
            keepsSegmentHolding(6, respelled(compile(partitionedOn(DataType.DOUBLE), "p = 5.0"))))
        .isFalse();
  }

  @Test
  public void keepsSegmentsOfAColumnThatItSawNarrowed() {
    TableSchemas.record(List.of(partitionedOn(DataType.DOUBLE)));
    assertThat(keepsSegmentHolding(5.0, respelled(compile(partitionedOn(DataType.INT), "p = 5"))))
        .isTrue();
  }

  @Test
  public void leavesTheUsualPartitionKeysAlone() {
    for (DataType type : List.of(DataType.INT, DataType.LONG, DataType.STRING)) {
      forgetSchemas();
      BrokerRequest request = compile(partitionedOn(type), "p IN ('5', '6') AND p > '1'");
      assertThat(respelled(request)).isSameAs(request);
    }
  }

  private static Schema timed(DataType type, String format) {
    return new Schema.SchemaBuilder()
        .setSchemaName("t")
        .addDateTime("p", type, format, "1:DAYS")
        .build();
  }

  private static Set<String> pruneByTime(Schema old, String filter) {
    TimeSegmentPruner pruner =
        new TimeSegmentPruner(
            new TableConfigBuilder(TableType.OFFLINE).setTableName("t").build(),
            old.getDateTimeSpec("p"));
    for (int day = 0; day < 3; day++) {
      ZNRecord segment = new ZNRecord("day" + day);
      segment.setLongField("segment.start.time", NOON + day * 86_400_000L);
      segment.setLongField("segment.end.time", NOON + day * 86_400_000L + 1000);
      segment.setSimpleField("segment.time.unit", "MILLISECONDS");
      pruner.refreshSegment(segment.getId(), segment);
    }
    BrokerRequest request = compile(timed(DataType.TIMESTAMP, "TIMESTAMP"), filter);
    return pruner.prune(
        TimeLiterals.reformat("t_OFFLINE", "p", old.getDateTimeSpec("p").getFormatSpec(), request),
        Set.of("day0", "day1", "day2"));
  }

  @Test
  public void prunesByTimestampTextAfterTheTimeColumnBecameATimestamp() {
    Schema old = timed(DataType.LONG, "1:MILLISECONDS:EPOCH");
    String second = "'" + new Timestamp(NOON + 86_400_000L) + "'";
    assertThat(pruneByTime(old, "p = " + second)).containsExactly("day1");
    assertThat(pruneByTime(old, "NOT p < " + second)).containsExactlyInAnyOrder("day1", "day2");
    assertThat(pruneByTime(old, "p > " + (NOON + 1000) + " AND p <= " + second))
        .containsExactly("day1");
  }

  @Test
  public void prunesNothingInAFormatThatItCannotTranslate() {
    assertThat(pruneByTime(timed(DataType.LONG, "1:SECONDS:EPOCH"), "p > " + NOON)).hasSize(3);
  }
}
