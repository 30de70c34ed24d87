package io.pinotext.agent.override;

import static org.assertj.core.api.Assertions.assertThat;

import io.pinotext.spi.override.ConsumingIndex;
import io.pinotext.spi.override.ConsumingOverride;
import io.pinotext.spi.override.ConsumingOverrides;
import java.util.List;
import org.apache.pinot.common.utils.config.TableConfigSerDeUtils;
import org.apache.pinot.spi.config.ConfigUtils;
import org.apache.pinot.spi.config.table.FieldConfig;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.utils.JsonUtils;
import org.testng.annotations.Test;

/** The property on a field config, on each trip that a table config makes. */
public class PropertyIT {
  private static final ConsumingOverride HEADLINE =
      ConsumingOverride.NONE
          .withEncoding(ConsumingOverride.Encoding.DICTIONARY)
          .withIndex(ConsumingIndex.INVERTED);

  private final TestTable table = TestTable.raw(TestTable.HEADLINE);

  private static ConsumingOverride overrideIn(TableConfig config) {
    return ConsumingOverrides.get(config.getFieldConfigList().get(0));
  }

  @Test
  public void survivesJsonAndIsNotReportedAsUnrecognized() throws Exception {
    var parsed = JsonUtils.stringToObjectAndUnrecognizedProperties(table.json(), TableConfig.class);

    assertThat(parsed.getRight()).isEmpty();
    assertThat(overrideIn(TestTable.parse(parsed.getLeft().toJsonString()))).isEqualTo(HEADLINE);
  }

  @Test
  public void survivesZooKeeperAndVariableSubstitution() throws Exception {
    TableConfig stored =
        TableConfigSerDeUtils.fromZNRecord(TableConfigSerDeUtils.toZNRecord(table.config()));

    assertThat(overrideIn(ConfigUtils.applyConfigWithEnvVariablesAndSystemProperties(stored)))
        .isEqualTo(HEADLINE);
  }

  @Test
  public void survivesTheBuilder() {
    FieldConfig original = table.config().getFieldConfigList().get(0);

    assertThat(new FieldConfig.Builder(original).build()).isEqualTo(original);
    assertThat(ConsumingOverrides.get(new FieldConfig.Builder(original).withName("d").build()))
        .isEqualTo(HEADLINE);
    assertThat(ConsumingOverrides.get(new FieldConfig.Builder("d").build()).isEmpty()).isTrue();
  }

  @Test
  public void countsInEquality() {
    assertThat(table.config()).isEqualTo(table.config()).isNotEqualTo(TestTable.raw(null).config());
  }

  @Test
  public void leavesTheJsonOfAColumnWithoutItAsPinotWritesIt() {
    FieldConfig field = TestTable.raw(null).config().getFieldConfigList().get(0);

    assertThat(new FieldConfig.Builder(field).build().toJsonString())
        .isEqualTo(field.toJsonString())
        .isEqualTo(
            "{'name':'c','encodingType':'RAW','indexTypes':[],'indexes':null,'tierOverwrites':null}"
                .replace('\'', '"'));
  }

  @Test
  public void anyValueIsReadAndKept() {
    for (String value : List.of("[]", "7", "true", "'text'", "{'indexes':[1]}", "{'other':{}}")) {
      assertThat(TestTable.raw(value).config().toJsonString())
          .contains("\"consumingOverride\":" + value.replace('\'', '"'));
    }
  }

  @Test
  public void theTypedApiSetsAndRemovesItOnACopy() {
    FieldConfig plain = TestTable.raw(null).config().getFieldConfigList().get(0);

    FieldConfig overridden = ConsumingOverrides.with(plain, HEADLINE);

    assertThat(ConsumingOverrides.get(overridden)).isEqualTo(HEADLINE);
    assertThat(ConsumingOverrides.get(plain).isEmpty()).isTrue();
    assertThat(ConsumingOverrides.with(overridden, ConsumingOverride.NONE)).isEqualTo(plain);
  }
}
