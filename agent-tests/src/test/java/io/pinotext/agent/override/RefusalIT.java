package io.pinotext.agent.override;

import static io.pinotext.agent.override.TestTable.HEADLINE;
import static io.pinotext.agent.override.TestTable.raw;
import static io.pinotext.agent.override.TestTable.strings;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.apache.pinot.segment.local.utils.SchemaUtils;
import org.apache.pinot.segment.local.utils.TableConfigUtils;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.ComplexFieldSpec;
import org.apache.pinot.spi.data.DimensionFieldSpec;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.MetricFieldSpec;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** Overrides that validation refuses, and that a server which meets them anyway ignores. */
public class RefusalIT {
  private static final String RAW = "'encodingType': 'RAW'";
  private static final String ROLL_UP = "'aggregateMetrics': true";
  private static final String VECTOR =
      "{'vectorIndexType': 'HNSW', 'vectorDimension': 2, 'version': 1}";

  private static String index(String name, String entry) {
    return "{'indexes': {'" + name + "': " + entry + "}}";
  }

  private static TestTable metric(String override) {
    return new TestTable().column(new MetricFieldSpec("c", FieldSpec.DataType.LONG), RAW, override);
  }

  private static TestTable tier(String fieldKeys, String tier) {
    return strings(fieldKeys + ", 'tierOverwrites': {'consuming': " + tier + "}", null);
  }

  @DataProvider
  Object[][] refused() {
    FieldSpec padded = new DimensionFieldSpec("c", FieldSpec.DataType.BIG_DECIMAL, true);
    padded.setAllowTrailingZeros(true);
    FieldSpec map =
        new ComplexFieldSpec(
            "c",
            FieldSpec.DataType.MAP,
            true,
            Map.of(
                "key", new DimensionFieldSpec("key", FieldSpec.DataType.STRING, true),
                "value", new DimensionFieldSpec("value", FieldSpec.DataType.INT, true)));
    return new Object[][] {
      {raw("[]"), "must be a JSON object"},
      {raw("'DICTIONARY'"), "must be a JSON object"},
      {raw("{'indexes': ['inverted']}"), "indexes must be a JSON object"},
      {raw(index("inverted", "true")), "indexes.inverted must be a JSON object"},
      {raw("{'encodingTyp': 'DICTIONARY'}"), "[encodingTyp] cannot be overridden"},
      {raw("{'indexTypes': ['INVERTED']}"), "[indexTypes] cannot be overridden"},
      {raw("{'indexType': 'INVERTED'}"), "[indexType] cannot be overridden"},
      {raw("{'compressionCodec': 'LZ4'}"), "[compressionCodec] cannot be overridden"},
      {raw("{'properties': {}}"), "[properties] cannot be overridden"},
      {raw("{'timestampConfig': {}}"), "[timestampConfig] cannot be overridden"},
      {raw("{'encodingType': 'dictionary'}"), "in capitals"},
      {raw(index("invertd", "{}")), "'invertd' is not an index"},
      {raw(index("inverted", "{'enabld': false}")), "[enabld]"},
      {raw(index("inverted", "{'enabled': 'no'}")), "use true or false"},
      {raw(index("inverted", "{'enabled': true, 'disabled': true}")), "both enabled and disabled"},
      {raw("{'encodingType': 'RAW', 'indexes': {'dictionary': {}}}"), "contradicts"},
      {raw(index("dictionary", "{'onHeap': true}")), "does not read"},
      {raw(index("forward", "{}")), "the forward index"},
      {raw(index("null", "{}")), "'null' is not an index"},
      {raw(index("range", "{}")), "no range index"},
      {raw(index("bloom", "{}")), "no bloom index"},
      {raw(index("fst", "{}")), "no fst index"},
      {raw(HEADLINE).offline(), "OFFLINE"},
      {raw(HEADLINE).fieldConfig("c", RAW, HEADLINE), "twice"},
      {raw(HEADLINE).indexing("'sortedColumn': ['c']"), "sorted column"},
      {
        raw(HEADLINE)
            .indexing(
                "'segmentPartitionConfig': {'columnPartitionMap': {'c': {'functionName': 'Murmur', 'numPartitions': 2}}}"),
        "partition column"
      },
      {new TestTable().column(map, RAW, HEADLINE), "MAP"},
      {new TestTable().column(padded, RAW, HEADLINE), "two scales"},
      {
        new TestTable()
            .column(
                new DimensionFieldSpec("c", FieldSpec.DataType.BIG_DECIMAL, true, "0.00"),
                RAW,
                HEADLINE),
        "two scales"
      },
      {strings(RAW + ", 'compressionCodec': 'CLP'", HEADLINE), "CLP"},
      {
        strings(
            RAW + ", 'indexes': {'forward': {'compressionCodec': 'CLPV2'}}",
            index("inverted", "{}")),
        "CLP"
      },
      {
        strings("'encodingType': 'DICTIONARY'", "{'encodingType': 'RAW'}"),
        "takes away the dictionary"
      },
      {
        strings("'encodingType': 'DICTIONARY'", index("dictionary", "{'enabled': false}")),
        "takes away the dictionary"
      },
      {strings("'indexes': {'inverted': {}}", "{'encodingType': 'RAW'}"), "would do nothing"},
      {
        metric("{'encodingType': 'DICTIONARY'}").indexing(ROLL_UP),
        "roll-up (metrics aggregation) off"
      },
      {metric(index("inverted", "{}")).indexing(ROLL_UP), "roll-up (metrics aggregation) off"},
      {
        metric(HEADLINE)
            .with(
                "'ingestionConfig': {'aggregationConfigs': [{'columnName': 'c', 'aggregationFunction': 'SUM(x)'}]}"),
        "roll-up (metrics aggregation) off"
      },
      {raw(HEADLINE).indexing(ROLL_UP), "roll-up (metrics aggregation) on"},
      {raw(index("text", "{}")), "TEXT_MATCH would fail once"},
      {raw(index("json", "{}")), "JSON_MATCH would fail once"},
      {
        TestTable.of(FieldSpec.DataType.FLOAT, false, RAW, index("vector", VECTOR)),
        "VECTOR_SIMILARITY would fail once"
      },
      {
        raw(index("json", "{'enabled': false}")).indexing("'jsonIndexColumns': ['c']"),
        "removes the json index"
      },
      {
        strings(RAW + ", 'indexTypes': ['TEXT']", index("text", "{'disabled': true}")),
        "removes the text index"
      },
      {
        raw(index("json", "{'maxLevels': 1}")).indexing("'jsonIndexColumns': ['c']"),
        "changes the json index"
      },
      {
        strings(
            RAW + ", 'indexes': {'text': {}}",
            index("text", "{'rawValue': 'n', 'reuseMutableIndex': true}")),
        "changes the text index"
      },
      {
        strings(RAW + ", 'indexes': {'text': {}}", index("text", "{'luceneMaxBufferSizeMB': 0}")),
        "not positive"
      },
      {
        TestTable.of(
            FieldSpec.DataType.FLOAT,
            false,
            RAW + ", 'indexes': {'vector': " + VECTOR + "}",
            index("vector", VECTOR.replace('2', '3'))),
        "changes the vector index"
      },
      {
        strings(
            RAW + ", 'indexes': {'text': {'reuseMutableIndex': true}}",
            index("text", "{'reuseMutableIndex': true, 'luceneUseCompoundFile': false}")),
        "would be committed"
      },
      {
        strings(
            RAW + ", 'indexes': {'text': {'rawValue': 'n', 'reuseMutableIndex': true}}", HEADLINE),
        "placeholder"
      },
      {raw(index("h3", "{'resolution': [5]}")), "BYTES"},
      {TestTable.of(FieldSpec.DataType.BYTES, true, RAW, index("h3", "{}")), "no resolution"},
      {
        TestTable.of(FieldSpec.DataType.BYTES, true, RAW, index("h3", "{'resolution': 'five'}")),
        "cannot read indexes.h3"
      },
      {
        TestTable.of(FieldSpec.DataType.BYTES, true, RAW, index("h3", "{'resolutions': [5]}")),
        "no settings [resolutions]"
      },
      {tier(RAW, "[]"), "must be a JSON object"},
      {tier(RAW, "{'encodingTyp': 'DICTIONARY'}"), "'encodingTyp' cannot differ"},
      {tier(RAW, "{'encodingType': 'DICT'}"), "not an encodingType"},
      {tier(RAW, index("invertd", "{}")), "'invertd' is not an index"},
      {tier(RAW, index("inverted", "{'enabled': false}")), "Pinot ignores"},
      {tier(RAW, "{'indexTypes': ['RANGE']}"), "no range index"},
      {tier(RAW, "{'properties': {'forwardIndexDisabled': 'true'}}"), "forward index"},
      {tier(RAW, HEADLINE).indexing("'noDictionaryColumns': ['c']"), "keeps the column raw"},
      {tier(RAW, HEADLINE).indexing(ROLL_UP), "roll-up"},
      {tier(RAW + ", 'compressionCodec': 'LZ4'", HEADLINE), "\"compressionCodec\": null"},
      {
        tier(
            RAW + ", 'compressionCodec': 'CLP'",
            "{'encodingType': 'DICTIONARY', 'compressionCodec': null}"),
        "CLP"
      },
      {tier(RAW + ", 'indexes': {'json': {}}", HEADLINE), "removes the json index"},
      {tier("'indexTypes': ['INVERTED']", HEADLINE), "two different ways"},
      {
        tier("'encodingType': 'DICTIONARY'", "{'encodingType': 'RAW'}"), "takes away the dictionary"
      },
      {
        strings(
            RAW + ", 'tierOverwrites': {'consuming': {'encodingType': 'DICTIONARY'}}", HEADLINE),
        "keep one of the two"
      },
    };
  }

  @Test(dataProvider = "refused")
  public void validationNamesTheColumnTheReasonAndTheFix(TestTable table, String reason) {
    assertThatThrownBy(table::validate)
        .hasMessageContainingAll("consumingOverride", "column 'c'", reason, "Fix: ");
  }

  @Test(dataProvider = "refused")
  public void aServerFallsBackToThePersistedShape(TestTable table, String reason) {
    TableConfig persisted =
        TestTable.parse(
            table.configWithoutOverrides().toJsonString().replace("\"consuming\"", "\"cold\""));

    TableConfigUtils.validate(table.config(), table.schema(), "ALL");

    assertThat(table.consumingIndexes(table.config(), "c"))
        .as(reason)
        .isEqualTo(table.consumingIndexes(persisted, "c"));
  }

  @Test
  public void aTierMayChangeNoSettingOfTheWholeTable() {
    for (String setting :
        List.of(
            "'sortedColumn': ['c']",
            ROLL_UP,
            "'nullHandlingEnabled': true",
            "'noDictionaryColumn': []")) {
      assertThatThrownBy(
              raw(null).indexing("'tierOverwrites': {'consuming': {" + setting + "}}")::validate)
          .hasMessageContainingAll(
              "tierOverwrites.consuming", setting.split(":")[0] + " cannot differ");
    }
  }

  @Test
  public void aTierMayListOnlyColumnsOfTheSchema() {
    assertThatThrownBy(
            raw(null).indexing("'tierOverwrites': {'consuming': {'invertedIndexColumns': ['cc']}}")
                ::validate)
        .hasMessageContainingAll("column 'cc'", "no such column");
  }

  @Test
  public void oneRefusedOverrideSetsAsideThoseOfTheOtherColumns() {
    TestTable table =
        raw(HEADLINE).fieldConfig("k", "'encodingType': 'DICTIONARY'", "{'encodingType': 'RAW'}");

    assertThat(table.consumingIndexes(table.config(), "c")).isEmpty();
  }

  @Test
  public void aSchemaChangeThatMakesAnOverrideUnsafeIsRefused() {
    TestTable table =
        raw(HEADLINE)
            .column(
                new MetricFieldSpec("m", FieldSpec.DataType.LONG), "'encodingType': 'RAW'", null)
            .indexing(ROLL_UP);

    assertThatThrownBy(() -> SchemaUtils.validate(table.schema(), List.of(table.config())))
        .hasMessageContainingAll("consumingOverride", "roll-up");
  }
}
