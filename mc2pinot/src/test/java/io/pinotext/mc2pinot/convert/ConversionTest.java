package io.pinotext.mc2pinot.convert;

import static io.pinotext.mc2pinot.build.Workshop.quoted;
import static io.pinotext.mc2pinot.build.Workshop.schema;
import static io.pinotext.mc2pinot.build.Workshop.table;
import static io.pinotext.mc2pinot.build.Workshop.time;
import static io.pinotext.mc2pinot.input.InputFormat.JSON;
import static io.pinotext.mc2pinot.input.InputFormat.PARQUET;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinotext.mc2pinot.archive.ArchiveCompression;
import io.pinotext.mc2pinot.build.BuildOptions;
import io.pinotext.mc2pinot.build.BuiltSegment;
import io.pinotext.mc2pinot.build.Workshop;
import io.pinotext.mc2pinot.build.WorkshopTest;
import io.pinotext.mc2pinot.input.InputFormat;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** What a value becomes in a column, or why it is refused. */
public class ConversionTest extends WorkshopTest {
  private static final long NOON = Instant.parse("2024-03-10T12:00:00Z").toEpochMilli();
  private static final long HOUR = 3_600_000;
  private static final BuildOptions JAKARTA =
      new BuildOptions(0, 0, ZoneId.of("Asia/Jakarta"), Set.of(), ArchiveCompression.GZIP);

  /** A value as SQL or JSON, the column that gets it, and what that column must then hold. */
  private record Case(String value, String column, Object expected) {}

  private static Case of(String value, String column, Object expected) {
    return new Case(value, column, expected);
  }

  private static String dateTime(String type, String format) {
    return time("c", type, format);
  }

  @Test
  public void parquetValues() throws Exception {
    assertCases(
        PARQUET,
        Workshop.segments(0),
        of("12.34::DECIMAL(4,2)", "BIG_DECIMAL", new BigDecimal("12.34")),
        of(
            "'1234567890123456.78'::DECIMAL(18,2)",
            "BIG_DECIMAL",
            new BigDecimal("1234567890123456.78")),
        of(
            "'-123456789012345678901234567.891'::DECIMAL(38,3)",
            "STRING",
            "-123456789012345678901234567.891"),
        of("12.00::DECIMAL(9,2)", "INT", 12),
        of("0.1::DECIMAL(9,2)", "DOUBLE", 0.1),
        of("2147483648::FLOAT", "LONG", 2147483648L),
        of("4294967295::UINTEGER", "LONG", 4294967295L),
        of("18446744073709551615::UBIGINT", "STRING", "18446744073709551615"),
        of("TIMESTAMP_NS '1969-12-31 23:59:59.999999999'", "TIMESTAMP", -1L),
        of("TIMESTAMP '2024-03-10 12:00:00.001999'", "LONG", NOON + 1),
        of("TIMESTAMP_MS '2024-03-10 12:00:00.5'", "STRING", "2024-03-10 12:00:00.5"),
        of("TIMESTAMP '2024-03-10 12:00:00.9'", dateTime("LONG", "1:SECONDS:EPOCH"), NOON / 1000),
        of(
            "TIMESTAMP '2024-03-10 12:00:00'",
            dateTime("LONG", "1:MICROSECONDS:EPOCH"),
            NOON * 1000),
        of("DATE '2024-03-10'", "TIMESTAMP", NOON - 12 * HOUR),
        of("DATE '2024-03-10'", "INT", 19792),
        of("DATE '2024-03-10'", "STRING", "2024-03-10"),
        of("DATE '2024-03-10'", dateTime("INT", "1:DAYS:SIMPLE_DATE_FORMAT:yyyyMMdd"), 20240310),
        of("TIME '01:00:00.0019'", "INT", 3_600_001),
        of("encode('é')", "STRING", "é"),
        of("'\\x00\\xFF'::BLOB", "BYTES", "00ff"),
        of(
            "'00000000-0000-0001-8000-000000000002'::UUID",
            "STRING",
            "00000000-0000-0001-8000-000000000002"),
        of("true", "STRING", "true"),
        of("7", "STRING[]", List.of("7")),
        of("[1, NULL, 3]", "LONG[]", List.of(1L, 3L)),
        of("[]::INT[]", "INT[]", null),
        of("[5]", "INT", 5),
        of("MAP {'a': 1, 'b': 2}", "INT[]", List.of(1, 2)),
        of("[[1, NULL], [], NULL]", "JSON", "[[1,null],[],null]"),
        of("MAP {1: [{'x': 1.50}]}", "JSON", quoted("{'1':[{'x':1.50}]}")),
        of(
            "{'d': DATE '2024-03-10', 'n': NULL::INT}",
            "STRING",
            quoted("{'d':'2024-03-10','n':null}")),
        of("'12 Main Street'", "JSON", quoted("'12 Main Street'")));
  }

  @Test
  public void jsonValues() throws Exception {
    assertCases(
        JSON,
        Workshop.segments(0),
        of("' 42'", "INT", 42),
        of("4.0e1", "LONG", 40L),
        of("9007199254740993.0", "LONG", 9007199254740993L),
        of("'1.5'", "FLOAT", 1.5f),
        of("NaN", "DOUBLE", null),
        of("'-Infinity'", "DOUBLE", Double.NEGATIVE_INFINITY),
        of(
            "12345678901234567890.123456789",
            "BIG_DECIMAL",
            new BigDecimal("12345678901234567890.123456789")),
        of("'TRUE'", "BOOLEAN", 1),
        of("12", "STRING", "12"),
        of("[1, '2', null, 3.0]", "INT[]", List.of(1, 2, 3)),
        of("{'a': 0.12345678901234567890123}", "JSON", quoted("{'a':0.12345678901234567890123}")),
        of("'2024-03-10 12:00:00.0019'", "TIMESTAMP", NOON + 1),
        of("'2024-03-10T19:00:00+07:00'", "TIMESTAMP", NOON),
        of("'2024-03-10 17:30:00+0530'", "TIMESTAMP", NOON),
        of("'2024-03-10 14:00+02'", "TIMESTAMP", NOON),
        of("'" + NOON + "'", "TIMESTAMP", NOON),
        of("'2024-03-10 12:00:00'", dateTime("LONG", "1:MILLISECONDS:EPOCH"), NOON));
  }

  @Test
  public void onlyTimesWithoutAZoneTakeTheChosenOne() throws Exception {
    assertCases(
        PARQUET,
        JAKARTA,
        of("TIMESTAMP '2024-03-10 19:00:00'", "TIMESTAMP", NOON),
        of("TIMESTAMPTZ '2024-03-10 12:00:00+00'", "TIMESTAMP", NOON),
        of("'2024-03-10 19:00:00'", "TIMESTAMP", NOON),
        of("'2024-03-10T12:00:00Z'", "TIMESTAMP", NOON),
        of("DATE '2024-03-10'", "TIMESTAMP", NOON - 19 * HOUR),
        of("DATE '2024-03-10'", dateTime("INT", "1:DAYS:EPOCH"), 19792));
  }

  private void assertCases(InputFormat format, BuildOptions options, Case... cases)
      throws Exception {
    String[] names = new String[cases.length];
    String[] columns = new String[cases.length];
    List<String> values = new ArrayList<>();
    for (int i = 0; i < cases.length; i++) {
      names[i] = "c" + i;
      String column = cases[i].column();
      columns[i] =
          column.startsWith("{") ? column.replace("'c'", "'c" + i + "'") : "c" + i + ":" + column;
      values.add(
          format == JSON ? "'c" + i + "':" + cases[i].value() : cases[i].value() + " AS c" + i);
    }
    String row = String.join(",", values);
    Path file = format == JSON ? shop.json("{" + row + "}") : shop.parquet("SELECT " + row);
    List<Object> actual =
        shop.build(format, schema(columns), file).options(options).rows(names).get(0);
    for (int i = 0; i < cases.length; i++) {
      assertThat(actual.get(i)).as(cases[i].toString()).isEqualTo(cases[i].expected());
    }
  }

  @DataProvider
  public Object[][] unfitValues() {
    return new Object[][] {
      {"3000000000", "INT"},
      {"1.5", "LONG"},
      {"9223372036854775808", "LONG"},
      {"1e999999999", "LONG"},
      {"1e999", "DOUBLE"},
      {"1e300", "FLOAT"},
      {"1e99999", "BIG_DECIMAL"},
      {"'abc'", "DOUBLE"},
      {"'yes'", "BOOLEAN"},
      {"'2024-02-30 00:00:00'", "TIMESTAMP"},
      {"[1,2]", "INT"},
      {"[1,'x']", "INT[]"},
      {"'\\ud800'", "STRING"},
      {"'xyz'", "BYTES"}
    };
  }

  @Test(dataProvider = "unfitValues")
  public void aValueThatDoesNotFitIsLocated(String value, String type) throws Exception {
    Path file = shop.json("{'c':null}", "", "{'c':" + value + "}");
    assertRefused(
        shop.build(JSON, schema("c:" + type), file),
        file + ", row 3, column 'c'",
        "continueOnError");
  }

  @Test
  public void aTableMayTurnUnfitValuesIntoNull() throws Exception {
    Path file = shop.parquet("SELECT unnest([1, 3000000000, 2]) AS c");
    Workshop.Build build = shop.build(PARQUET, schema("c:INT"), file);
    assertRefused(build, file + ", row 2, column 'c'", "3000000000");
    assertThat(build.table(table("", ",'ingestionConfig':{'continueOnError':true}")).column("c"))
        .containsExactly(1, null, 2);
    assertThat(
            build
                .table(table("", ",'ingestionConfig':{'filterConfig':{'filterFunction':'c > 9'}}"))
                .column("c"))
        .containsExactly(1, 2);
  }

  @Test
  public void stringsAreCutOnlyWhenTheSchemaSaysSo() throws Exception {
    Path file = shop.parquet("SELECT unnest([repeat('é', 512), repeat('x', 513)]) AS c");
    assertRefused(
        shop.build(PARQUET, schema("c:STRING"), file), "row 2", "maxLength", "TRIM_LENGTH");
    String cutting =
        "{'name':'c','dataType':'STRING','maxLength':3,'maxLengthExceedStrategy':'TRIM_LENGTH'}";
    assertThat(shop.build(PARQUET, schema(cutting), file).column("c"))
        .containsExactly("ééé", "xxx");
    Path nul = shop.parquet("SELECT 'abcdefgh' || chr(0) || 'abcdefgh' AS c");
    assertRefused(shop.build(PARQUET, schema("c:STRING"), nul), "row 1", "NUL");
    Path binary = shop.parquet("SELECT '\\xFF'::BLOB AS c");
    assertRefused(shop.build(PARQUET, schema("c:STRING"), binary), "row 1", "UTF-8");
  }

  @Test
  public void theTimeColumnIsNeverStampedWithNow() throws Exception {
    String table = table("", ",'segmentsConfig':{'timeColumnName':'c'}");
    String column = dateTime("LONG", "1:MILLISECONDS:EPOCH");
    Path file = shop.json("{'c':" + NOON + "}", "{}");
    assertRefused(shop.build(JSON, schema(column), file).table(table), "row 2", "defaultNullValue");
    String withDefault = column.replace("}", ",'defaultNullValue':" + (NOON + HOUR) + "}");
    BuiltSegment segment =
        shop.build(JSON, schema(withDefault), file).table(table).run().segments().get(0);
    assertThat(List.of(segment.startMillis(), segment.endMillis()))
        .containsExactly(NOON, NOON + HOUR);
    assertRefused(
        shop.build(JSON, schema(column), shop.json("{'c_':1}")).table(table), "near matches: 'c_'");
    Path seconds = shop.json("{'c':" + NOON / 1000 + "}");
    assertRefused(
        shop.build(JSON, schema(column), seconds).table(table), "row 1", "segmentTimeValueCheck");
  }

  @Test
  public void timesKeepTheirMeaningThroughTransformsAndTimestampIndexes() throws Exception {
    Path file = shop.parquet("SELECT DATE '1970-01-02' AS d, '2024-03-10 12:00:00' AS t, 1 AS one");
    String table =
        table(
            "",
            """
            ,'fieldConfigList':[{'name':'t','timestampConfig':{'granularities':['DAY']}}],
            'ingestionConfig':{'transformConfigs':[{'columnName':'renamed','transformFunction':'d'},
            {'columnName':'millis','transformFunction':'fromEpochDays(d)'},
            {'columnName':'same','transformFunction':'\\'one\\''}]}
            """);
    String schema = schema("renamed:TIMESTAMP", "millis:LONG", "same:TIMESTAMP", "t:TIMESTAMP");
    assertThat(
            shop.build(PARQUET, schema, file)
                .table(table)
                .rows("renamed", "millis", "same", "$t$DAY"))
        .containsExactly(List.of(24 * HOUR, 24 * HOUR, 1L, NOON - 12 * HOUR));
  }
}
