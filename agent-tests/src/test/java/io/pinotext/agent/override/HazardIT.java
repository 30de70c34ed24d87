package io.pinotext.agent.override;

import static io.pinotext.agent.override.TestTable.HEADLINE;
import static io.pinotext.agent.override.TestTable.raw;
import static io.pinotext.agent.override.TestTable.strings;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.pinot.segment.local.indexsegment.immutable.ImmutableSegmentLoader;
import org.apache.pinot.segment.local.realtime.impl.invertedindex.RealtimeLuceneIndexRefreshManager;
import org.apache.pinot.segment.local.realtime.impl.invertedindex.RealtimeLuceneTextIndexSearcherPool;
import org.apache.pinot.segment.spi.ImmutableSegment;
import org.apache.pinot.segment.spi.datasource.DataSource;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.MetricFieldSpec;
import org.apache.pinot.spi.utils.ReadMode;
import org.testng.SkipException;
import org.testng.annotations.BeforeClass;
import org.testng.annotations.Test;

/**
 * Why the rules exist. Each test consumes under one ordinary table config and commits under
 * another, as an override with no rules would, and shows the harm. If one fails on a new Pinot, its
 * rule may no longer be needed.
 */
public class HazardIT {
  private static final String RAW = "'encodingType': 'RAW'";
  private static final String DICTIONARY = "'encodingType': 'DICTIONARY'";

  @BeforeClass
  public void startLucene() {
    RealtimeLuceneTextIndexSearcherPool.init(1);
    RealtimeLuceneIndexRefreshManager.init(1, 10);
  }

  @Test
  public void takingADictionaryAwayFailsTheCommit() throws Exception {
    try (TestSegment segment = new TestSegment(raw(null)).addValues("a", "b")) {
      assertThatThrownBy(() -> segment.commitAs(strings(DICTIONARY, null).config()))
          .isInstanceOf(RuntimeException.class);
    }
  }

  @Test
  public void aDictionaryOnAClpColumnFailsTheCommit() throws Exception {
    try (TestSegment segment = new TestSegment(strings(DICTIONARY, null)).addValues("took 3 ms")) {
      assertThatThrownBy(
              () -> segment.commitAs(strings(RAW + ", 'compressionCodec': 'CLP'", null).config()))
          .isInstanceOf(ClassCastException.class);
    }
  }

  @Test
  public void encodingsTurnRollUpOnAndOff() throws Exception {
    assertThat(rowsKeptOfThreeEqual(DICTIONARY, RAW)).isEqualTo(1);
    assertThat(rowsKeptOfThreeEqual(DICTIONARY, DICTIONARY)).isEqualTo(3);
    assertThat(rowsKeptOfThreeEqual(RAW, RAW)).isEqualTo(3);
  }

  private static int rowsKeptOfThreeEqual(String dimension, String metric) throws Exception {
    TestTable table =
        strings(dimension, null)
            .column(new MetricFieldSpec("m", FieldSpec.DataType.LONG), metric, null)
            .indexing("'aggregateMetrics': true");
    try (TestSegment segment = new TestSegment(table)) {
      for (int i = 0; i < 3; i++) {
        segment.add(Map.of("k", 1, "ts", 1_700_000_000_000L, "c", "a", "m", 1L));
      }
      return segment.rowCount();
    }
  }

  @Test
  public void aDictionaryLeaksIntoMetadataAndTheBloomFilterUnlessAnOverrideAddedIt()
      throws Exception {
    String bloom = ", 'indexes': {'bloom': {}}";
    Object[] values = IntStream.range(0, 500).mapToObj(i -> i < 250 ? "a" : "b").toArray();
    try (TestSegment unguarded = new TestSegment(strings(DICTIONARY, null)).addValues(values);
        TestSegment overridden =
            new TestSegment(strings(RAW + bloom, HEADLINE)).addValues(values)) {
      Path leaked = unguarded.commitAs(strings(RAW + bloom, null).config());
      Path clean = overridden.commit();

      assertThat(TestSegment.metadata(leaked, "c").getCardinality()).isEqualTo(2);
      assertThat(TestSegment.metadata(leaked, "c").isSorted()).isTrue();
      assertThat(TestSegment.metadata(clean, "c").getCardinality()).isNegative();
      assertThat(TestSegment.metadata(clean, "c").isSorted()).isFalse();
      assertThat(Files.size(leaked.resolve("v3/columns.psf")))
          .isLessThan(Files.size(clean.resolve("v3/columns.psf")));
    }
  }

  @Test
  public void aBytesDictionaryFailsACompactingCommitUnlessAnOverrideAddedIt() throws Exception {
    String upsert = "'upsertConfig': {'mode': 'FULL', 'enableCommitTimeCompaction': true}";
    TestTable persisted = TestTable.of(FieldSpec.DataType.BYTES, true, RAW, HEADLINE).with(upsert);
    if (!persisted.config().toJsonString().contains("enableCommitTimeCompaction")) {
      throw new SkipException("This Pinot does not compact at commit");
    }
    try (TestSegment unguarded =
            new TestSegment(
                    TestTable.of(FieldSpec.DataType.BYTES, true, DICTIONARY, null).with(upsert))
                .addValues("0a", "0b");
        TestSegment overridden = new TestSegment(persisted).addValues("0a", "0b")) {
      assertThatThrownBy(() -> unguarded.commitAs(persisted.configWithoutOverrides()))
          .isInstanceOf(ClassCastException.class);
      assertThat(TestSegment.metadata(overridden.commit(), "c").getTotalDocs()).isEqualTo(2);
    }
  }

  @Test
  public void droppingAReusedTextIndexFailsTheCommit() throws Exception {
    try (TestSegment segment = new TestSegment(raw(null)).addValues("a b")) {
      assertThatThrownBy(
              () ->
                  segment.commitAs(
                      strings(RAW + ", 'indexes': {'text': {'reuseMutableIndex': true}}", null)
                          .config()))
          .hasMessageContaining("Lucene");
    }
  }

  @Test
  public void aTextPlaceholderReplacesTheCommittedValues() throws Exception {
    TestTable placeholder =
        strings(RAW + ", 'indexes': {'text': {'rawValue': 'n', 'reuseMutableIndex': true}}", null);
    try (TestSegment segment = new TestSegment(placeholder).addValues("precious")) {
      ImmutableSegment committed =
          ImmutableSegmentLoader.load(segment.commitAs(raw(null).config()).toFile(), ReadMode.heap);

      assertThat(committed.getValue(0, "c")).isEqualTo("n");
      committed.destroy();
    }
  }

  @Test
  public void aJsonIndexOnlyWhileConsumingFailsQueriesAfterTheCommit() throws Exception {
    String sql = "SELECT COUNT(*) FROM events WHERE JSON_MATCH(c, '\"$.a\" = 1')";
    try (TestSegment segment =
        new TestSegment(strings(RAW + ", 'indexes': {'json': {}}", null)).addValues("{\"a\": 1}")) {
      assertThat(segment.query(sql)).containsExactly(List.of(1L));
      ImmutableSegment committed =
          ImmutableSegmentLoader.load(segment.commitAs(raw(null).config()).toFile(), ReadMode.heap);

      assertThatThrownBy(() -> segment.query(committed, sql))
          .hasMessageContaining("without json index");
      committed.destroy();
    }
  }

  @Test
  public void pinotIgnoresEnabledFalseAndMisspelledOrCommitOnlyIndexes() throws Exception {
    try (TestSegment segment =
        new TestSegment(
            strings(
                "'indexes': {'inverted': {'enabled': false}, 'jsn': {}, 'range': {}, 'bloom': {}, 'fst': {}}",
                null))) {
      DataSource column = segment.column("c");

      assertThat(column.getInvertedIndex()).isNotNull();
      assertThat(
              Arrays.asList(
                  column.getJsonIndex(),
                  column.getRangeIndex(),
                  column.getBloomFilter(),
                  column.getFSTIndex()))
          .containsOnlyNulls();
    }
  }

  @Test
  public void pinotRefusesTheOverrideWrittenIntoTheFieldConfig() {
    assertThatThrownBy(strings(DICTIONARY + ", 'compressionCodec': 'LZ4'", null)::validate)
        .hasMessageContaining("not applicable");
    assertThatThrownBy(
            strings(DICTIONARY, null).indexing("'noDictionaryConfig': {'c': 'RAW'}")::validate)
        .hasMessageContaining("encoding type is different");
    assertThatThrownBy(
            strings("'indexTypes': ['INVERTED'], 'indexes': {'inverted': {}}", null)::validate)
        .hasStackTraceContaining("two different ways");
  }

  @Test
  public void aDictionaryOfNegativeNumbersHasAPositiveMaximumUnlessAnOverrideAddedIt()
      throws Exception {
    for (FieldSpec.DataType type : List.of(FieldSpec.DataType.FLOAT, FieldSpec.DataType.DOUBLE)) {
      try (TestSegment unguarded =
              new TestSegment(TestTable.of(type, true, DICTIONARY, null)).addValues(-2, -3);
          TestSegment overridden =
              new TestSegment(TestTable.of(type, true, RAW, HEADLINE)).addValues(-2, -3)) {
        assertThat((Double) unguarded.query("SELECT MAX(c) FROM events").get(0).get(0))
            .isPositive();
        assertThat(overridden.query("SELECT MAX(c) FROM events")).containsExactly(List.of(-2.0));
      }
    }
  }

  @Test
  public void aDictionaryOfDecimalsMissesRoundNumbersUnlessAnOverrideAddedIt() throws Exception {
    String sql = "SELECT COUNT(*) FROM events WHERE c = 100";
    try (TestSegment unguarded =
            new TestSegment(TestTable.of(FieldSpec.DataType.BIG_DECIMAL, true, DICTIONARY, null))
                .addValues("100", "7");
        TestSegment overridden =
            new TestSegment(TestTable.of(FieldSpec.DataType.BIG_DECIMAL, true, RAW, HEADLINE))
                .addValues("100", "7")) {
      assertThat(unguarded.query(sql)).containsExactly(List.of(0L));
      assertThat(overridden.query(sql)).containsExactly(List.of(1L));
    }
  }

  @Test
  public void aDictionaryFailsInOnJsonUnlessAnOverrideAddedIt() throws Exception {
    String sql = "SELECT COUNT(*) FROM events WHERE c IN ('[1]', '[3]')";
    try (TestSegment unguarded =
            new TestSegment(TestTable.of(FieldSpec.DataType.JSON, true, DICTIONARY, null))
                .addValues("[1]", "[2]");
        TestSegment overridden =
            new TestSegment(TestTable.of(FieldSpec.DataType.JSON, true, RAW, HEADLINE))
                .addValues("[1]", "[2]")) {
      assertThatThrownBy(() -> unguarded.query(sql))
          .hasMessageContaining("Unsupported data type: JSON");
      assertThat(overridden.query(sql)).containsExactly(List.of(1L));
    }
  }

  @Test
  public void anInvertedIndexCountsNullsUnlessAnOverrideAddedIt() throws Exception {
    assertThat(countsAmongTwoValuesAndANull(strings("'indexes': {'inverted': {}}", null)))
        .containsExactly(2L, 3L);
    assertThat(countsAmongTwoValuesAndANull(raw(HEADLINE))).containsExactly(1L, 2L);
    assertThat(countsAmongTwoValuesAndANull(strings(DICTIONARY, HEADLINE))).containsExactly(1L, 2L);
  }

  private static List<Object> countsAmongTwoValuesAndANull(TestTable table) throws Exception {
    try (TestSegment segment =
        new TestSegment(table.indexing("'nullHandlingEnabled': true")).addValues("a", "b")) {
      segment.add(Map.of());
      return Stream.of("c <> 'a'", "NOT c = 'z'")
          .map(
              filter ->
                  segment
                      .query(
                          "SET enableNullHandling=true; SELECT COUNT(*) FROM events WHERE "
                              + filter)
                      .get(0)
                      .get(0))
          .toList();
    }
  }
}
