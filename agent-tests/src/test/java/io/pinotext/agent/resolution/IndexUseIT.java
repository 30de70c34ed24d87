package io.pinotext.agent.resolution;

import static org.apache.pinot.spi.data.FieldSpec.DataType.BIG_DECIMAL;
import static org.apache.pinot.spi.data.FieldSpec.DataType.DOUBLE;
import static org.apache.pinot.spi.data.FieldSpec.DataType.FLOAT;
import static org.apache.pinot.spi.data.FieldSpec.DataType.INT;
import static org.apache.pinot.spi.data.FieldSpec.DataType.LONG;
import static org.apache.pinot.spi.data.FieldSpec.DataType.STRING;
import static org.apache.pinot.spi.data.FieldSpec.DataType.TIMESTAMP;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinotext.agent.resolution.TestCluster.Answer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.pinot.segment.spi.AggregationFunctionType;
import org.apache.pinot.spi.config.table.ColumnPartitionConfig;
import org.apache.pinot.spi.config.table.FieldConfig;
import org.apache.pinot.spi.config.table.SegmentPartitionConfig;
import org.apache.pinot.spi.config.table.StarTreeIndexConfig;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.data.MetricFieldSpec;
import org.apache.pinot.spi.utils.builder.TableConfigBuilder;
import org.testng.SkipException;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** The indexes that stay valid under a change stay in use. */
public class IndexUseIT extends OneColumnTable {
  private static final List<String> C = List.of("c");

  @DataProvider
  public Object[][] indexedFilters() {
    TableConfigBuilder inverted = config().setInvertedIndexColumns(C);
    TableConfigBuilder range = config().setRangeIndexColumns(C);
    TableConfigBuilder rawRange = config().setRangeIndexColumns(C).setNoDictionaryColumns(C);
    // The rows are 7, missing, -3, 0 and 12. As a BIG_DECIMAL or TIMESTAMP, the missing one is 0.
    return new Object[][] {
      {inverted, INT, LONG, "c IN (7, 3000000000)", List.of(0)},
      {inverted, INT, STRING, "c IN ('12', 'null', '012')", List.of(1, 4)},
      {inverted, INT, BIG_DECIMAL, "c = 0", List.of(1, 3)},
      {inverted, STRING, DataType.JSON, "c IN ('7', '12')", List.of(0, 4)},
      {inverted, LONG, DOUBLE, "c <> 7", List.of(1, 2, 3, 4)},
      {range, INT, DOUBLE, "c > 6.5", List.of(0, 4)},
      {range, LONG, TIMESTAMP, "c BETWEEN 0 AND 7", List.of(0, 1, 3)},
      {range, INT, BIG_DECIMAL, "c < 0", List.of(2)},
      {rawRange, INT, LONG, "c < -3000000000", List.of(1)},
      {rawRange, FLOAT, DOUBLE, "c BETWEEN -3 AND 7.0000001", List.of(0, 2, 3)},
      {rawRange, LONG, TIMESTAMP, "c >= 0", List.of(0, 1, 3, 4)},
    };
  }

  @Test(dataProvider = "indexedFilters")
  public void filterScansNothing(
      TableConfigBuilder indexes, DataType from, DataType to, String filter, List<Object> ids)
      throws Exception {
    create(indexes, single(from));
    addSegment(7, null, -3, 0, 12);
    changeTo(single(to));
    assertIndexed(filter, ids);
  }

  @Test
  public void invertedIndexOnARawColumnServesAWidening() throws Exception {
    create(config().setInvertedIndexColumns(C).setNoDictionaryColumns(C), single(INT));
    addSegment(7, null, -3, 0, 12);
    if (query("SELECT id FROM t WHERE c = 7").response().getNumEntriesScannedInFilter() > 0) {
      throw new SkipException("This Pinot has no inverted index for raw columns");
    }
    changeTo(single(LONG));
    assertIndexed("c IN (7, 3000000000)", List.of(0));
    assertThat(values("SELECT COUNT(*) FROM t WHERE c <> 12 AND id > 0")).containsExactly(3L);
    changeTo(single(STRING));
    assertIndexed("c = '-3'", List.of(2));
    assertThat(values("SELECT id FROM t WHERE c IN ('null', '7')")).containsExactly(0, 1);
    assertThat(values("SELECT id FROM t WHERE c = '-2147483648'")).isEmpty();
  }

  @Test
  public void countFromAnInvertedIndexLeavesNullsOut() throws Exception {
    create(config().setInvertedIndexColumns(C).setNullHandlingEnabled(true), single(LONG));
    addSegment(7L, null, 3_000_000_000L, null, 12L);
    changeTo(single(BIG_DECIMAL));
    assertThat(
            values(
                "SET enableNullHandling = true;"
                    + " SELECT COUNT(*) FROM t WHERE c NOT IN (-41, 3000000000)"))
        .containsExactly(2L);
  }

  @Test
  public void sortedIndexServesAnyType() throws Exception {
    create(config(), single(INT));
    addSegment(null, 9, 9, 10);
    changeTo(single(LONG));
    assertIndexed("c > 9", List.of(3));
    changeTo(single(STRING));
    assertIndexed("c = '9'", List.of(1, 2));
    assertThat(values("SELECT c FROM t ORDER BY c")).containsExactly("10", "9", "9", "null");
    changeTo(list(LONG));
    assertIndexed("c = 10", List.of(3));
  }

  @Test
  public void sortedColumnWithNullsIsScannedOnceItsOrderIsGone() throws Exception {
    create(config().setNullHandlingEnabled(true), single(INT));
    addSegment(null, 9, 10);
    changeTo(single(STRING));
    assertThat(values("SET enableNullHandling = true; SELECT COUNT(*) FROM t WHERE c <> '9'"))
        .containsExactly(1L);
  }

  @Test
  public void consumingSegmentKeepsItsInvertedIndexAsItGrows() throws Exception {
    create(config().setInvertedIndexColumns(C).setNullHandlingEnabled(true), single(INT));
    TestTable.Consumer consumer = table.startConsuming();
    consumer.consume(rows(5, null));
    changeTo(single(BIG_DECIMAL));
    assertIndexed("c = 0", List.of(1));
    consumer.consume(rows(0, 6));
    assertIndexed("c = 0", List.of(1, 2));
    assertThat(values("SELECT DISTINCT c FROM t ORDER BY c")).containsExactly("0", "5", "6");
  }

  @Test
  public void nullVectorSplitsAnEntryThatRealValuesShare() throws Exception {
    create(
        config().setInvertedIndexColumns(C).setNullHandlingEnabled(true),
        new MetricFieldSpec("c", INT));
    addSegment(4, null, 0, null);
    changeTo(single(STRING));
    assertIndexed("c = '0'", List.of(2));
    assertIndexed("c = 'null'", List.of(1, 3));
  }

  @DataProvider
  public Object[][] filtersWithoutAForwardIndex() {
    // The rows are 7, missing, 12, 0, 2^53 and 2^53 + 1.
    return new Object[][] {
      {STRING, "c > '5'", List.of(0, 1, 4, 5)},
      {STRING, "c <> '12'", List.of(0, 1, 3, 4, 5)},
      {DOUBLE, "c = 9007199254740992", List.of(4, 5)},
      {DOUBLE, "c BETWEEN 0 AND 7.5", List.of(0, 3)},
      {DOUBLE, "c < 0", List.of(1)},
      {BIG_DECIMAL, "c <= 7", List.of(0, 1, 3)},
    };
  }

  @Test(dataProvider = "filtersWithoutAForwardIndex")
  public void columnWithoutAForwardIndexIsStillFiltered(
      DataType to, String filter, List<Object> ids) throws Exception {
    FieldConfig indexOnly =
        new FieldConfig.Builder("c")
            .withEncodingType(FieldConfig.EncodingType.DICTIONARY)
            .withProperties(Map.of(FieldConfig.FORWARD_INDEX_DISABLED, "true"))
            .build();
    create(
        config()
            .setFieldConfigList(List.of(indexOnly))
            .setCreateInvertedIndexDuringSegmentGeneration(true)
            .setInvertedIndexColumns(C)
            .setRangeIndexColumns(C)
            .setNullHandlingEnabled(true),
        new MetricFieldSpec("c", LONG));
    addSegment(7L, null, 12L, 0L, 1L << 53, (1L << 53) + 1);
    changeTo(single(to));
    assertIndexed(filter, ids);
  }

  @Test
  public void longsThatRoundAreFoundAsTheirDoubles() throws Exception {
    Random random = new Random(2);
    // Far apart they keep their dictionary. Close together they get a new one, unless too many.
    for (int[] shape : new int[][] {{300, 1 << 30}, {300, 5000}, {140_000, 1 << 27}}) {
      List<Long> longs = new ArrayList<>();
      random.ints(shape[0], 0, shape[1]).forEach(offset -> longs.add((1L << 60) + offset));
      create(config().setInvertedIndexColumns(C), single(LONG));
      addSegment(Stream.concat(longs.stream(), Stream.of((Long) null)).toArray());
      changeTo(single(DOUBLE));
      for (long some : longs.subList(0, 5)) {
        double bound = (double) some;
        long equal = longs.stream().filter(value -> value.doubleValue() == bound).count();
        long above = longs.stream().filter(value -> value.doubleValue() > bound).count();
        String sql = "SELECT COUNT(*) FROM t WHERE c %s " + bound;
        assertThat(values(sql.formatted("="))).containsExactly(equal);
        assertThat(values(sql.formatted(">"))).containsExactly(above);
        assertThat(values(sql.formatted(">="))).containsExactly(above + equal);
        assertThat(values(sql.formatted("<"))).containsExactly(longs.size() + 1 - above - equal);
      }
      assertThat(values("SELECT MIN(c) FROM t WHERE id > 0"))
          .containsExactly(Double.NEGATIVE_INFINITY);
      assertThat(values("SELECT DISTINCTCOUNT(c) FROM t"))
          .containsExactly((int) longs.stream().map(Long::doubleValue).distinct().count() + 1);
    }
  }

  @Test
  public void rangeOverManyNumbersComparesTheirText() throws Exception {
    create(config(), single(INT));
    List<Integer> numbers = new Random(1).ints(9000, -2000, 2000).boxed().toList();
    addSegment(numbers.toArray());
    table.startConsuming().consume(rows(numbers.subList(0, 4000).toArray()));
    changeTo(single(STRING));
    long inRange =
        Stream.concat(numbers.stream(), numbers.stream().limit(4000))
            .map(String::valueOf)
            .filter(text -> text.compareTo("-5") > 0 && text.compareTo("15") <= 0)
            .count();
    assertThat(values("SELECT COUNT(*) FROM t WHERE c > '-5' AND c <= '15'"))
        .containsExactly(inRange);
  }

  private void assertIndexed(String filter, List<Object> ids) throws Exception {
    Answer answer = query("SELECT id FROM t WHERE " + filter + " ORDER BY id");
    assertThat(answer.rows()).isEqualTo(ids.stream().map(List::of).toList());
    assertThat(answer.response().getNumEntriesScannedInFilter()).isZero();
    assertThat(values("SELECT COUNT(*) FROM t WHERE " + filter)).containsExactly((long) ids.size());
  }

  @Test
  public void bloomFilterPrunes() throws Exception {
    create(config().setBloomFilterColumns(C), single(FLOAT));
    addSegment(0.1, 9.0, null);
    addSegment(0.0, 0.2, 9.0);
    changeTo(single(DOUBLE));
    assertPrunes("c = 0.1", 1, 1);
    changeTo(single(STRING));
    assertPrunes("c = 'null'", 1, 1);
    assertPrunes("c IN ('text', '0.10')", 2, 0);
  }

  @Test
  public void boundsAndPartitionsPrune() throws Exception {
    Map<String, ColumnPartitionConfig> byRemainder =
        Map.of("c", new ColumnPartitionConfig("Modulo", 2));
    create(
        config().setSegmentPartitionConfig(new SegmentPartitionConfig(byRemainder)), single(INT));
    addSegment(0, 2, 8);
    addSegment(1, 3, 7);
    changeTo(single(LONG));
    assertPrunes("c = 3", 1, 1);
    assertPrunes("c > 3000000000", 2, 0);
  }

  private void assertPrunes(String filter, int segments, long count) throws Exception {
    Answer answer = query("SELECT COUNT(*) FROM t WHERE " + filter);
    assertThat(answer.rows()).containsExactly(List.of(count));
    assertThat(answer.response().getNumSegmentsPrunedByServer()).isEqualTo(segments);
  }

  @Test
  public void starTreeAnswersUnlessItsAggregatesWouldDiffer() throws Exception {
    List<String> pairs = List.of("SUM__c", "SUM__id", "DISTINCTCOUNTHLL__c");
    create(
        config().setStarTreeIndexConfigs(List.of(new StarTreeIndexConfig(C, null, pairs, null, 1))),
        single(INT));
    addSegment(IntStream.range(0, 100).mapToObj(row -> row % 2).toArray());
    changeTo(single(DOUBLE));
    addSegment(1.0);

    Answer sums = query("SELECT c, SUM(c), SUM(id) FROM t WHERE c > 0.5 GROUP BY c");
    assertThat(sums.rows()).containsExactly(List.of(1.0, 51.0, 2600.0));
    assertThat(sums.response().getNumDocsScanned()).isEqualTo(2);
    if (AggregationFunctionType.isAggregationFunction("sumLong")) {
      Answer whole = query("SELECT SUMLONG(c) FROM t WHERE c > 0.5");
      assertThat(whole.rows()).containsExactly(List.of(51L));
      assertThat(whole.response().getNumDocsScanned()).isEqualTo(2);
    }
    // The tree's sketch has hashed an INT 1, and would count it apart from the DOUBLE 1.
    assertThat(values("SELECT DISTINCTCOUNTHLL(c) FROM t WHERE c > 0.5")).containsExactly(1L);
  }
}
