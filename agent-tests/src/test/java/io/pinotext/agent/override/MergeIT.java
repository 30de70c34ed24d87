package io.pinotext.agent.override;

import static io.pinotext.agent.override.TestTable.HEADLINE;
import static io.pinotext.agent.override.TestTable.raw;
import static io.pinotext.agent.override.TestTable.strings;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import io.pinotext.segment.override.TierMigration;
import java.util.TreeSet;
import org.apache.pinot.segment.local.realtime.impl.RealtimeSegmentConfig;
import org.apache.pinot.segment.local.segment.index.loader.IndexLoadingConfig;
import org.apache.pinot.segment.local.utils.TableConfigUtils;
import org.apache.pinot.segment.spi.index.StandardIndexes;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.DimensionFieldSpec;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.MetricFieldSpec;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** Overrides that are accepted, and the shape that each gives in both spellings. */
public class MergeIT {
  private static final String RAW = "'encodingType': 'RAW'";
  private static final String DICTIONARY = "'encodingType': 'DICTIONARY'";
  private static final String INVERTED_OFF = "{'indexes': {'inverted': {'enabled': false}}}";

  @DataProvider
  Object[][] accepted() {
    return new Object[][] {
      {raw(HEADLINE).indexing("'noDictionaryColumns': ['c']"), "dictionary inverted"},
      {raw(HEADLINE).indexing("'noDictionaryConfig': {'c': 'RAW'}"), "dictionary inverted"},
      {raw("{'encodingType': 'DICTIONARY'}"), "dictionary"},
      {raw("{'indexes': {'dictionary': {}}}"), "dictionary"},
      {raw("{'indexes': {'inverted': {}}}"), "dictionary inverted"},
      {
        raw("{'encodingType': 'RAW', 'indexes': {'inverted': {'disabled': 'false'}}}"),
        "dictionary inverted"
      },
      {raw("{}"), ""},
      {raw("null"), ""},
      {strings(RAW + ", 'compressionCodec': 'LZ4'", HEADLINE), "dictionary inverted"},
      {
        strings(
            RAW + ", 'compressionCodec': 'ZSTANDARD', 'properties': {'rawIndexWriterVersion': '2'}",
            HEADLINE),
        "dictionary inverted"
      },
      {
        strings(
            RAW + ", 'indexes': {'forward': {'compressionCodec': 'ZSTANDARD'}, 'bloom': {}}",
            HEADLINE),
        "dictionary inverted"
      },
      {strings("'indexes': {'dictionary': {'disabled': true}}", HEADLINE), "dictionary inverted"},
      {strings(DICTIONARY, "{'indexes': {'inverted': {}}}"), "dictionary inverted"},
      {strings("'indexTypes': ['INVERTED']", HEADLINE), "dictionary inverted"},
      {
        strings(DICTIONARY, HEADLINE).indexing("'invertedIndexColumns': ['c', 'k']"),
        "dictionary inverted"
      },
      {strings("'indexTypes': ['INVERTED', 'FST']", INVERTED_OFF), "dictionary"},
      {strings("'indexType': 'INVERTED'", INVERTED_OFF), "dictionary"},
      {strings("'indexes': {'inverted': {}, 'json': {}}", INVERTED_OFF), "dictionary json"},
      {
        strings(DICTIONARY, "{'indexes': {'inverted': {'disabled': true}}}")
            .indexing("'invertedIndexColumns': ['c', 'k']"),
        "dictionary"
      },
      {
        raw(HEADLINE).indexing("'jsonIndexColumns': ['c'], 'bloomFilterColumns': ['c']"),
        "dictionary inverted json"
      },
      {
        strings(RAW + ", 'indexes': {'text': {}, 'json': {'maxLevels': 2}}", HEADLINE),
        "dictionary inverted json text"
      },
      {
        raw("{'indexes': {'json': {'enabled': true}}}")
            .indexing("'jsonIndexConfigs': {'c': {'maxLevels': 2}}"),
        "json"
      },
      {
        raw("{'indexes': {'json': {'maxLevels': 2}}}")
            .indexing("'jsonIndexConfigs': {'c': {'maxLevels': 2}}"),
        "json"
      },
      {
        strings(
            RAW + ", 'indexes': {'text': {}}",
            "{'indexes': {'text': {'luceneMaxBufferSizeMB': 16}}}"),
        "text"
      },
      {
        TestTable.of(
            FieldSpec.DataType.BYTES, true, RAW, "{'indexes': {'h3': {'resolution': [5]}}}"),
        "h3"
      },
      {TestTable.of(FieldSpec.DataType.LONG, false, RAW, HEADLINE), "dictionary inverted"},
      // Roll-up stays on, and stays off.
      {
        strings(DICTIONARY, HEADLINE)
            .column(new MetricFieldSpec("m", FieldSpec.DataType.LONG), RAW, null)
            .indexing("'aggregateMetrics': true"),
        "dictionary inverted"
      },
      {
        raw(HEADLINE)
            .column(new DimensionFieldSpec("d", FieldSpec.DataType.INT, true), RAW, null)
            .indexing("'aggregateMetrics': true"),
        "dictionary inverted"
      },
    };
  }

  private static String shape(TestTable table, TableConfig config, String column) {
    return String.join(" ", new TreeSet<>(table.consumingIndexes(config, column)));
  }

  @Test(dataProvider = "accepted")
  public void givesTheShapeAndLeavesTheCachedConfigAlone(TestTable table, String indexes) {
    TableConfig config = table.config();
    TableConfigUtils.validate(config, table.schema());
    String before = config.toJsonString();

    assertThat(shape(table, config, "c")).isEqualTo(indexes);
    assertThat(shape(table, config, "c")).as("the second segment").isEqualTo(indexes);
    assertThat(shape(table, config, "k"))
        .isEqualTo(shape(table, table.configWithoutOverrides(), "k"));
    assertThat(config.toJsonString()).isEqualTo(before);
  }

  @Test(dataProvider = "accepted")
  public void migratesToATierWithTheSameShape(TestTable table, String indexes) {
    String migrated = TierMigration.migrate(table.json());
    TableConfig config = TestTable.parse(migrated);

    TableConfigUtils.validate(config, table.schema());
    assertThat(migrated).doesNotContain("consumingOverride");
    assertThat(shape(table, config, "c")).isEqualTo(indexes);
    assertThat(shape(table, config, "k")).isEqualTo(shape(table, table.config(), "k"));
    assertThat(TierMigration.migrate(migrated)).isEqualTo(migrated);
  }

  /** Pinot's development line merges the tier with this call, then validates the whole result. */
  @Test(dataProvider = "accepted")
  public void migratesToATierThatPinotsOwnMergeAccepts(TestTable table, String indexes) {
    TableConfig merged =
        TableConfigUtils.overwriteTableConfigForTier(
            TestTable.parse(TierMigration.migrate(table.json())), "consuming");
    TableConfig plain =
        TestTable.parse(merged.toJsonString().replace("\"consuming\"", "\"spent\""));

    TableConfigUtils.validate(plain, table.schema());
    assertThat(shape(table, plain, "c")).isEqualTo(indexes);
  }

  @Test
  public void theLoadingConfigThatImmutableSegmentsShareIsUnchanged() {
    TestTable table = raw(HEADLINE);
    IndexLoadingConfig loading = new IndexLoadingConfig(table.config(), table.schema());

    new RealtimeSegmentConfig.Builder(loading);

    assertThat(
            loading.getFieldIndexConfig("c").getConfig(StandardIndexes.dictionary()).isDisabled())
        .isTrue();
    assertThat(loading.getFieldIndexConfig("c").getConfig(StandardIndexes.inverted()).isDisabled())
        .isTrue();
  }

  @Test
  public void worksBesideATimestampIndex() {
    TestTable table =
        TestTable.of(
            FieldSpec.DataType.TIMESTAMP,
            true,
            RAW + ", 'timestampConfig': {'granularities': ['DAY']}",
            HEADLINE);

    table.validate();
    assertThat(shape(table, table.config(), "c")).isEqualTo("dictionary inverted");
  }

  @Test
  public void aTierReplacesIndexesWhole() {
    TestTable table =
        strings(
            "'indexes': {'inverted': {}, 'bloom': {}}, 'tierOverwrites': {'consuming': {'indexes': {}}}",
            null);

    table.validate();
    assertThat(shape(table, table.config(), "c")).isEqualTo("dictionary");
  }

  @Test
  public void aTierOfTheTableNeedsNoFieldConfig() {
    TestTable table =
        new TestTable()
            .indexing(
                "'noDictionaryColumns': ['k'], 'tierOverwrites': {'consuming': {'noDictionaryColumns': [], 'invertedIndexColumns': ['k']}}");

    table.validate();
    assertThat(shape(table, table.config(), "k")).isEqualTo("dictionary inverted");
  }

  @Test
  public void aStorageTierNamedConsumingKeepsItsOverwrites() {
    TestTable table =
        strings(RAW + ", 'tierOverwrites': {'consuming': {'encodingType': 'DICTIONARY'}}", null)
            .with(
                "'tierConfigs': [{'name': 'consuming', 'segmentSelectorType': 'time', 'segmentAge': '7d', 'storageType': 'pinot_server', 'serverTag': 'cold_OFFLINE'}]");

    table.validate();
    assertThat(shape(table, table.config(), "c")).isEmpty();
  }

  @Test
  public void anOfflineTableIgnoresTheTier() {
    assertThatCode(
            strings("'tierOverwrites': {'consuming': {'encodingType': 'RAW'}}", null).offline()
                ::validate)
        .doesNotThrowAnyException();
  }
}
