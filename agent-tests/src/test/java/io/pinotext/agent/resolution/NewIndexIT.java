package io.pinotext.agent.resolution;

import static org.apache.pinot.spi.data.FieldSpec.DataType.INT;
import static org.apache.pinot.spi.data.FieldSpec.DataType.LONG;
import static org.apache.pinot.spi.data.FieldSpec.DataType.STRING;
import static org.apache.pinot.spi.data.FieldSpec.DataType.TIMESTAMP;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinotext.agent.resolution.TestCluster.Answer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.apache.pinot.spi.config.table.FieldConfig;
import org.apache.pinot.spi.config.table.FieldConfig.EncodingType;
import org.apache.pinot.spi.config.table.FieldConfig.IndexType;
import org.apache.pinot.spi.config.table.MultiColumnTextIndexConfig;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.config.table.TimestampConfig;
import org.apache.pinot.spi.config.table.TimestampIndexGranularity;
import org.apache.pinot.spi.utils.builder.TableConfigBuilder;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** The indexes that only a column's new type can have, and that are added with the change. */
public class NewIndexIT extends OneColumnTable {
  private static final long DAY = 86_400_000;
  private static final Object[] OLD_TIMES = {3 * DAY + 5, null, 3 * DAY + 7, -5L, 9 * DAY};
  private static final Object[] NEW_TIMES = {3 * DAY, 4 * DAY + 1, null};

  @DataProvider
  public Object[][] layouts() {
    return new Object[][] {{false, false}, {false, true}, {true, false}, {true, true}};
  }

  @Test(dataProvider = "layouts")
  public void timestampIndexAnswersAsItsTwin(boolean raw, boolean recordsNulls) throws Exception {
    Supplier<TableConfigBuilder> plain =
        () ->
            config()
                .setNullHandlingEnabled(recordsNulls)
                .setNoDictionaryColumns(raw ? List.of("c") : List.of());
    FieldConfig byDay =
        new FieldConfig.Builder("c")
            .withEncodingType(raw ? EncodingType.RAW : EncodingType.DICTIONARY)
            .withTimestampConfig(new TimestampConfig(List.of(TimestampIndexGranularity.DAY)))
            .build();
    Supplier<TableConfig> indexed = () -> plain.get().setFieldConfigList(List.of(byDay)).build();

    create(plain.get());
    table.change(indexed.get(), schema(single(TIMESTAMP)));
    addSegment(OLD_TIMES);
    addSegment(NEW_TIMES);
    List<Object> twin = timeAnswers();

    create(plain.get(), single(LONG));
    addSegment(OLD_TIMES);
    table.change(indexed.get(), schema(single(TIMESTAMP)));
    addSegment(NEW_TIMES);
    assertThat(timeAnswers()).isEqualTo(twin);
    table.reloadAll();
    assertThat(timeAnswers()).isEqualTo(twin);
  }

  private List<Object> timeAnswers() throws Exception {
    List<Object> answers = new ArrayList<>();
    for (String sql :
        List.of(
            "SELECT @, COUNT(*) FROM t GROUP BY @ ORDER BY @",
            "SELECT id FROM t WHERE @ = %d ORDER BY id".formatted(3 * DAY),
            "SELECT id FROM t WHERE @ < %d ORDER BY id".formatted(4 * DAY),
            "SELECT DISTINCT @ FROM t ORDER BY @ DESC",
            "SET enableNullHandling = true; SELECT @, CAST(@ AS LONG) + 1 FROM t ORDER BY id")) {
      for (List<List<String>> shares :
          List.of(
              List.of(table.segmentNames()), List.of(List.of("segment0"), List.of("segment1")))) {
        Answer answer = cluster.query(table, sql.replace("@", "DATETRUNC('DAY', c)"), shares);
        answers.add(List.of(answer.types(), answer.rows()));
      }
    }
    return answers;
  }

  @DataProvider
  public Object[] indexesForText() {
    return new Object[] {
      withIndex(IndexType.TEXT),
      withIndex(IndexType.FST),
      config().setJsonIndexColumns(List.of("c")),
      config().setMultiColumnTextIndexConfig(new MultiColumnTextIndexConfig(List.of("c")))
    };
  }

  private static TableConfigBuilder withIndex(IndexType index) {
    return config()
        .setFieldConfigList(
            List.of(new FieldConfig("c", EncodingType.DICTIONARY, List.of(index), null, null)));
  }

  @Test(dataProvider = "indexesForText")
  public void segmentOfNumbersStillLoads(TableConfigBuilder indexed) throws Exception {
    create(config(), single(INT));
    addSegment(12, 3);
    table.change(indexed.build(), schema(single(STRING)));
    addSegment("13");
    table.reloadAll();
    assertThat(values("SELECT c FROM t WHERE REGEXP_LIKE(c, '1.*') ORDER BY c"))
        .containsExactly("12", "13");
  }
}
