package io.pinotext.segment.override;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonParser;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

public class TierMigrationTest {
  private static final String OVERRIDE =
      "'consumingOverride': {'encodingType': 'DICTIONARY', 'indexes': {'inverted': {'enabled': true}}}";
  private static final String INDEXING = "'noDictionaryColumns': ['c', 'd']";
  private static final String FIELD =
      "'name': 'c', 'encodingType': 'RAW', 'compressionCodec': 'LZ4', 'indexes': {'json': {}}";
  private static final String BEFORE = table(INDEXING, FIELD + ", " + OVERRIDE);
  private static final String AFTER =
      table(
          INDEXING + ", 'tierOverwrites': {'consuming': {'noDictionaryColumns': ['d']}}",
          FIELD
              + ", 'tierOverwrites': {'consuming': {'encodingType': 'DICTIONARY', 'compressionCodec': null, 'indexes': {'json': {}, 'inverted': {'disabled': false}}}}");

  private static String table(String indexing, String field) {
    return "{'tableType': 'REALTIME', 'tableIndexConfig': {"
        + indexing
        + "}, 'fieldConfigList': [{"
        + field
        + "}]}";
  }

  private static String migrate(String json) {
    return TierMigration.migrate(json.replace('\'', '"'));
  }

  private static void assertMigrates(String before, String after) {
    assertThat(JsonParser.parseString(migrate(before))).isEqualTo(JsonParser.parseString(after));
  }

  @Test
  public void repeatsWhatTheColumnKeepsAndClearsWhatWouldConflict() {
    assertMigrates(BEFORE, AFTER);
  }

  @Test
  public void takesAConfigAsTheControllerReturnsIt() {
    assertMigrates("{'REALTIME': " + BEFORE + "}", "{'REALTIME': " + AFTER + "}");
    assertMigrates(
        "{'schema': {}, 'offline': null, 'realtime': " + BEFORE + "}",
        "{'schema': {}, 'offline': null, 'realtime': " + AFTER + "}");
  }

  @Test
  public void addsToTheTiersThatAreThere() {
    String field = "'name': 'c', 'encodingType': 'RAW', ";
    assertMigrates(
        table(
            INDEXING
                + ", 'tierOverwrites': {'cold': {}, 'consuming': {'noDictionaryColumns': ['c']}}",
            field + "'consumingOverride': {'encodingType': 'DICTIONARY'}"),
        table(
            INDEXING + ", 'tierOverwrites': {'cold': {}, 'consuming': {'noDictionaryColumns': []}}",
            field + "'tierOverwrites': {'consuming': {'encodingType': 'DICTIONARY'}}"));
  }

  @Test
  public void keepsOtherValuesAsTheyWereWritten() {
    assertThat(
            migrate(
                table(
                    "'a': 9007199254740993, 'b': 1.50, 'c': 'x<é&${Y}', 'd': null", "'name': 'c'")))
        .containsSubsequence("9007199254740993,", "1.50,", "\"x<é&${Y}\"", "\"d\": null");
  }

  @DataProvider
  Object[][] badInput() {
    return new Object[][] {
      {"", "not a table config"},
      {"[]", "not a table config"},
      {"{'schemaName': 'events'}", "not a table config"},
      {"{\n'tableType': }", "not valid JSON at line 2"},
      {BEFORE + BEFORE, "not valid JSON"},
      {"[".repeat(100_000), "nested"},
      {
        "{'tableType': 'REALTIME', 'tableIndexConfig': {}, 'fieldConfigList': [1]}",
        "array of objects"
      },
      {BEFORE.replace("REALTIME", "OFFLINE"), "only a REALTIME table"},
      {BEFORE.replace("inverted", "invertd"), "'invertd' is not an index"},
      {
        table("", "'name': 'c', 'consumingOverride': {'encodingType': 'RAW'}"),
        "take a dictionary away"
      },
      {
        table("", FIELD + ", 'tierOverwrites': {'consuming': {'indexes': {}}}, " + OVERRIDE),
        "keep one of the two"
      },
      {"{'tierConfigs': [{'name': 'consuming'}], " + BEFORE.substring(1), "rename the tier"},
    };
  }

  @Test(dataProvider = "badInput")
  public void namesTheCauseOfBadInput(String json, String cause) {
    assertThatThrownBy(() -> migrate(json))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(cause);
  }
}
