package io.pinotext.agent.resolution;

import static org.apache.pinot.spi.data.FieldSpec.DataType.FLOAT;
import static org.apache.pinot.spi.data.FieldSpec.DataType.INT;
import static org.apache.pinot.spi.data.FieldSpec.DataType.JSON;
import static org.apache.pinot.spi.data.FieldSpec.DataType.LONG;
import static org.apache.pinot.spi.data.FieldSpec.DataType.MAP;
import static org.apache.pinot.spi.data.FieldSpec.DataType.STRING;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinotext.spi.widening.ResolutionReport;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.pinot.spi.config.table.FieldConfig;
import org.apache.pinot.spi.config.table.MultiColumnTextIndexConfig;
import org.apache.pinot.spi.config.table.StarTreeIndexConfig;
import org.apache.pinot.spi.config.table.ingestion.IngestionConfig;
import org.apache.pinot.spi.config.table.ingestion.TransformConfig;
import org.apache.pinot.spi.data.ComplexFieldSpec;
import org.apache.pinot.spi.data.DimensionFieldSpec;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.utils.builder.TableConfigBuilder;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** What the differential test leaves out about added columns. */
public class AddedColumnIT extends OneColumnTable {
  private static final String NULLS = "SET enableNullHandling = true; ";

  @DataProvider
  public Object[] nullHandling() {
    return new Object[] {true, false};
  }

  @Test(dataProvider = "nullHandling")
  public void reloadChangesNoAnswer(boolean recordsNulls) throws Exception {
    StarTreeIndexConfig tree =
        new StarTreeIndexConfig(List.of("id"), null, List.of("COUNT__*"), null, 1);
    create(config().setNullHandlingEnabled(recordsNulls).setStarTreeIndexConfigs(List.of(tree)));
    addSegment(null, null);
    changeTo(new DimensionFieldSpec("c", LONG, true, 7L));
    addSegment(5L);
    String[] queries = {
      "SELECT COUNT(*) FROM t WHERE c IS NULL",
      NULLS + "SELECT COUNT(c) FROM t",
      NULLS + "SELECT AVG(c) FROM t",
      NULLS + "SELECT c FROM t ORDER BY id"
    };
    List<Object> before = answers(queries);
    assertThat(before.get(0)).isEqualTo(List.of(recordsNulls ? 2L : 0L));
    table.reloadAll();
    assertThat(query(queries[0]).report().isEmpty()).isTrue();
    assertThat(answers(queries)).isEqualTo(before);
  }

  @Test
  public void mapColumnAnswersAsItsTwin() throws Exception {
    FieldSpec map =
        new ComplexFieldSpec(
            "c",
            MAP,
            true,
            Map.of(
                "key", new DimensionFieldSpec("key", STRING, true),
                "value", new DimensionFieldSpec("value", INT, true)));
    assertAnswersAsTwin(
        config().setNoDictionaryColumns(List.of("c")).setNullHandlingEnabled(true),
        map,
        Map.of("a", 1),
        "SELECT c FROM t ORDER BY id",
        "SELECT c['a'] FROM t ORDER BY id",
        "SELECT id FROM t WHERE c['a'] = 1",
        "SELECT id FROM t WHERE c IS NULL ORDER BY id");
  }

  @Test
  public void jsonIndexAnswersAsItsTwin() throws Exception {
    for (FieldSpec json :
        List.of(single(JSON), new DimensionFieldSpec("c", JSON, true, "{\"a\":2}"))) {
      assertAnswersAsTwin(
          config().setJsonIndexColumns(List.of("c")),
          json,
          "{\"a\":1}",
          "SELECT id FROM t WHERE JSON_MATCH(c, '\"$.a\" = 1')",
          "SELECT id FROM t WHERE JSON_MATCH(c, '\"$.a\" = 2') ORDER BY id",
          "SELECT COUNT(*) FROM t WHERE JSON_MATCH(c, '\"$.a\" IS NULL')",
          "SELECT JSON_EXTRACT_INDEX(c, '$.a', 'INT', 0) FROM t ORDER BY id");
    }
  }

  @Test
  public void textIndexAnswersAsItsTwin() throws Exception {
    FieldConfig text =
        new FieldConfig(
            "c",
            FieldConfig.EncodingType.DICTIONARY,
            List.of(FieldConfig.IndexType.TEXT),
            null,
            null);
    for (FieldSpec column :
        List.of(single(STRING), new DimensionFieldSpec("c", STRING, true, "Not given"))) {
      assertAnswersAsTwin(
          config().setFieldConfigList(List.of(text)),
          column,
          "a red apple",
          "SELECT id FROM t WHERE TEXT_MATCH(c, 'apple')",
          "SELECT id FROM t WHERE TEXT_MATCH(c, 'giv* OR red') ORDER BY id",
          "SELECT COUNT(*) FROM t WHERE TEXT_MATCH(c, 'null')",
          "SELECT COUNT(*) FROM t WHERE NOT TEXT_MATCH(c, 'apple')");
    }
  }

  @Test
  public void nativeTextIndexFindsTheDefault() throws Exception {
    FieldConfig text =
        new FieldConfig(
            "c",
            FieldConfig.EncodingType.DICTIONARY,
            List.of(FieldConfig.IndexType.TEXT),
            null,
            Map.of("fstType", "native"));
    // No twin: Pinot's stored native index needs a metrics plugin to load.
    create(config());
    addSegment(null, null);
    table.change(
        config().setFieldConfigList(List.of(text)).build(),
        schema(new DimensionFieldSpec("c", STRING, true, "Nothing given")));
    assertThat(values("SELECT id FROM t WHERE TEXT_CONTAINS(c, 'apple')")).isEmpty();
    assertThat(values("SELECT id FROM t WHERE TEXT_CONTAINS(c, 'giv.*')")).containsExactly(0, 1);
  }

  @Test
  public void decimalIsHashedAsItsTwin() throws Exception {
    assertAnswersAsTwin(
        config(),
        single(FieldSpec.DataType.BIG_DECIMAL),
        "1.5",
        "SELECT DISTINCTCOUNTOFFHEAP(c) FROM t WHERE id > 0");
  }

  @Test
  public void multiColumnTextIndexAnswersAsItsTwin() throws Exception {
    MultiColumnTextIndexConfig text =
        new MultiColumnTextIndexConfig(
            List.of("c"), null, Map.of("c", Map.of("caseSensitive", "true")));
    assertAnswersAsTwin(
        config().setMultiColumnTextIndexConfig(text),
        new DimensionFieldSpec("c", STRING, true, "Nothing given"),
        "nothing red",
        "SELECT id FROM t WHERE TEXT_MATCH(c, 'nothing')",
        "SELECT id FROM t WHERE TEXT_MATCH(c, 'Nothing') ORDER BY id",
        "SELECT TEXT_MATCH(c, 'giv*') FROM t ORDER BY id");
  }

  @Test
  public void vectorIndexAnswersAsItsTwinAndFindsNoRowWithoutAVector() throws Exception {
    FieldConfig vectors =
        new FieldConfig(
            "c",
            FieldConfig.EncodingType.RAW,
            List.of(FieldConfig.IndexType.VECTOR),
            null,
            Map.of(
                "vectorIndexType", "HNSW",
                "vectorDimension", "2",
                "vectorDistanceFunction", "EUCLIDEAN",
                "version", "1"));
    TableConfigBuilder indexed = config().setFieldConfigList(List.of(vectors));
    String nearest = "SELECT COUNT(*) FROM t WHERE VECTOR_SIMILARITY(c, ARRAY[1.0, 2.0], 3)";
    assertAnswersAsTwin(
        indexed, new DimensionFieldSpec("c", FLOAT, false, 0), List.of(1f, 2f), nearest);

    // Pinot cannot build this table's twin, since -Infinity is no vector.
    create(config());
    addSegment(null, null);
    table.change(indexed.build(), schema(list(FLOAT)));
    addSegment(List.of(1f, 2f));
    assertThat(values(nearest)).containsExactly(1L);
  }

  private void assertAnswersAsTwin(
      TableConfigBuilder config, FieldSpec column, Object value, String... queries)
      throws Exception {
    create(config, column);
    addSegment(null, null, value);
    List<Object> expected = answers(queries);

    create(config());
    addSegment(null, null);
    table.change(config.build(), schema(column));
    addSegment(value);
    assertThat(answers(queries)).isEqualTo(expected);
  }

  private List<Object> answers(String... queries) throws Exception {
    List<Object> answers = new ArrayList<>();
    for (String sql : queries) {
      answers.add(values(sql));
    }
    return answers;
  }

  @Test
  public void reportNamesDerivedColumnsAndTheImmutableSegmentsToReload() throws Exception {
    create(config());
    addSegment(0);
    table.startConsuming().consume(rows(0));
    IngestionConfig ingestion = new IngestionConfig();
    ingestion.setTransformConfigs(List.of(new TransformConfig("c", "plus(id, 1)")));
    table.change(config().setIngestionConfig(ingestion).build(), schema(single(INT)));

    ResolutionReport report = query("SELECT c FROM t").report();
    assertThat(report.resolvedColumns()).containsExactly("c");
    assertThat(report.underivedColumns()).containsExactly("c");
    assertThat(report.reloadableSegments()).isEqualTo(Map.of(TestTable.NAME, Set.of("segment0")));
    assertThat(query("SELECT id FROM t").report().isEmpty()).isTrue();
  }
}
