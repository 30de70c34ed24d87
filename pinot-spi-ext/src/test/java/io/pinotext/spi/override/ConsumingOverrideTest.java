package io.pinotext.spi.override;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.apache.pinot.spi.config.table.FieldConfig;
import org.testng.annotations.Test;

public class ConsumingOverrideTest {
  private static final ConsumingOverride DICTIONARY =
      ConsumingOverride.NONE.withEncoding(ConsumingOverride.Encoding.DICTIONARY);

  private static ConsumingOverride parseIndex(String name, Map<String, ?> entry) {
    return ConsumingOverride.parse("c", Map.of("indexes", Map.of(name, entry)));
  }

  @Test
  public void readsBackWhatItWrites() {
    ConsumingOverride override =
        DICTIONARY
            .withoutIndex(ConsumingIndex.INVERTED)
            .withIndex(ConsumingIndex.H3, Map.of("resolution", List.of(5)));

    assertThat(ConsumingOverride.parse("c", override.toMap()))
        .isEqualTo(override)
        .hasSameHashCodeAs(override);
  }

  @Test
  public void nullAndAnEmptyObjectAskForNothing() {
    assertThat(ConsumingOverride.parse("c", null).isEmpty()).isTrue();
    assertThat(ConsumingOverride.parse("c", Map.of("indexes", Map.of())).isEmpty()).isTrue();
  }

  @Test
  public void enabledFalseIsWrittenAsTheKeyThatPinotReads() {
    assertThat(parseIndex("inverted", Map.of("enabled", false)).toMap())
        .isEqualTo(Map.of("indexes", Map.of("inverted", Map.of("disabled", true))));
  }

  @Test
  public void aDictionaryEntryIsAnEncoding() {
    assertThat(parseIndex("dictionary", Map.of())).isEqualTo(DICTIONARY);
  }

  @Test
  public void aRefusalNamesTheColumnTheReasonAndTheFix() {
    assertThatThrownBy(() -> parseIndex("invertd", Map.of()))
        .hasMessage(
            "Invalid consumingOverride on column 'c': 'invertd' is not an index that can be overridden."
                + " Fix: use one of dictionary, inverted, h3, json, text, vector.");
  }

  @Test
  public void withoutTheAgentAnOverrideIsNotDroppedInSilence() {
    FieldConfig field = new FieldConfig.Builder("c").build();

    assertThat(ConsumingOverrides.get(field).isEmpty()).isTrue();
    assertThatThrownBy(() -> ConsumingOverrides.with(field, DICTIONARY))
        .hasMessageContaining("-javaagent");
  }
}
