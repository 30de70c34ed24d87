package io.pinotext.agent.override;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.pinotext.segment.override.TierMigration;
import io.pinotext.spi.override.InvalidOverrideException;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.pinot.segment.local.utils.TableConfigUtils;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.FieldSpec;
import org.testng.annotations.Test;

/** Seeded, mostly well-formed JSON in the place of an override, in both spellings. */
public class FuzzIT {
  /** For a longer run, set {@code -Doverride.fuzzCases}. */
  private static final int CASES = Integer.getInteger("override.fuzzCases", 2000);

  private static final List<String> COLUMNS =
      List.of(
          "'encodingType': 'RAW'",
          "'encodingType': 'RAW', 'compressionCodec': 'LZ4'",
          "'encodingType': 'DICTIONARY'",
          "'indexTypes': ['INVERTED']",
          "'encodingType': 'RAW', 'indexes': {'bloom': {}}");
  private static final List<String> ODD_VALUES =
      List.of(
          "null",
          "true",
          "0",
          "-1",
          "1e400",
          "99999999999999999999",
          "''",
          "'RAW'",
          "'\\u0000'",
          "[]",
          "[[{}]]",
          "[null]",
          "{}",
          "{'': null}");
  private static final List<String> ODD_KEYS =
      List.of(
          "",
          "name",
          "Indexes",
          "indexTypes",
          "properties",
          "compressionCodec",
          "forward",
          "range",
          "enabled",
          "consumingOverride");

  private final Random random = new Random(4);

  @Test
  public void anOverrideIsRefusedWithAFixOrElseMigratesAndConsumes() throws Exception {
    Set<Object> consumed = new HashSet<>();
    int refused = 0;
    for (int i = 0; i < CASES; i++) {
      boolean tier = i % 3 == 0;
      FieldSpec.DataType type = pick(List.of(FieldSpec.DataType.STRING, FieldSpec.DataType.BYTES));
      TestTable table =
          tier
              ? TestTable.of(
                  type,
                  true,
                  pick(COLUMNS) + ", 'tierOverwrites': {'consuming': " + override() + "}",
                  null)
              : TestTable.of(type, true, pick(COLUMNS), override());
      TableConfig config = table.config();
      Set<String> shape = table.consumingIndexes(config, "c");

      Throwable refusal = catchThrowable(table::validate);

      if (refusal != null) {
        assertThat(refusal)
            .as("%s", table)
            .isInstanceOf(InvalidOverrideException.class)
            .hasMessageContaining("Fix: ");
        refused++;
        continue;
      }
      TableConfig migrated = TestTable.parse(TierMigration.migrate(table.json()));
      assertThatCode(() -> TableConfigUtils.validate(migrated, table.schema()))
          .as("%s", table)
          .doesNotThrowAnyException();
      assertThat(table.consumingIndexes(migrated, "c")).as("%s", table).isEqualTo(shape);
      if (consumed.add(
          List.of(
              type, shape, table.consumingIndexes(table.configWithoutOverrides(), "c"), tier))) {
        try (TestSegment segment = new TestSegment(table).addValues("0a", "0b")) {
          assertThat(TestSegment.metadata(segment.commit(), "c").getTotalDocs()).isEqualTo(2);
        }
      }
    }
    assertThat(refused).isBetween(CASES / 5, CASES * 4 / 5);
  }

  private String override() {
    return object(
        List.of("encodingType", "indexes"),
        key -> key.equals("indexes") ? indexes() : scalar("'RAW'", "'DICTIONARY'", "'DICTIONARY'"));
  }

  private String indexes() {
    return object(
        List.of("inverted", "inverted", "inverted", "dictionary", "h3", "json", "text", "vector"),
        index ->
            object(
                index.equals("inverted") || index.equals("dictionary")
                    ? List.of("enabled", "disabled")
                    : List.of("enabled", "disabled", "resolution", "maxLevels"),
                key ->
                    key.equals("resolution")
                        ? scalar("[5]", "[99]", "32")
                        : scalar("true", "false", "'true'")));
  }

  private String object(List<String> keys, Function<String, String> valueOf) {
    if (isOdd()) {
      return pick(ODD_VALUES);
    }
    return Stream.generate(() -> pick(isOdd() ? ODD_KEYS : keys))
        .limit(random.nextInt(4))
        .distinct()
        .map(key -> "'" + key + "': " + valueOf.apply(key))
        .collect(Collectors.joining(", ", "{", "}"));
  }

  private String scalar(String... usual) {
    return pick(isOdd() ? ODD_VALUES : List.of(usual));
  }

  private boolean isOdd() {
    return random.nextInt(12) == 0;
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
