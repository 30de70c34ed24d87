package io.pinotext.mc2pinot.export;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import io.pinotext.mc2pinot.failure.BackfillException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

public class QueryTest {
  @DataProvider
  public Object[][] queries() {
    return new Object[][] {
      {"SELECT 1", "SELECT 1"},
      {"\uFEFF\r\nselect 1\r\nfrom t;\r\n\r\n", "select 1\nfrom t"},
      {"-- it's; (\rSELECT 1 -- last;", "SELECT 1"},
      {"/* a; ' */ SELECT/**/1;; -- done\n/* really */", "SELECT 1"},
      {"WITH a AS (SELECT 1) SELECT * FROM a;", "WITH a AS (SELECT 1) SELECT * FROM a"},
      {"(SELECT 1) UNION ALL (SELECT 2)", "(SELECT 1) UNION ALL (SELECT 2)"},
      {
        "SELECT /*+ MAPJOIN(a) */ /* + SKEWJOIN(b) */ 1;",
        "SELECT /*+ MAPJOIN(a) */ /* + SKEWJOIN(b) */ 1"
      },
      {"SELECT ';--', \"/*)\", 'a\\';', `b;``c`;", "SELECT ';--', \"/*)\", 'a\\';', `b;``c`"},
      {"SELECT R\"(\\d\";\\)\";", "SELECT R\"(\\d\";\\)\""},
    };
  }

  @Test(dataProvider = "queries")
  public void keepsTheQueryAndDropsWhatIsAroundIt(String text, String sql) {
    assertThat(Query.parse(text)).isEqualTo(new Query(sql, Map.of()));
  }

  @Test
  public void liftsSettingsIntoHints() {
    Query query =
        Query.parse(
            """
            SET odps.sql.allow.fullscan=true; -- the whole table
            set odps.sql.timezone = 'Asia/Jakarta' ;
            Set odps.sql.split.size={"a":1,
            "b":2};set odps.sql.allow.fullscan=false;
            SELECT 1;
            """);
    assertThat(query.sql()).isEqualTo("SELECT 1");
    assertThat(query.hints())
        .containsExactly(
            entry("odps.sql.allow.fullscan", "false"),
            entry("odps.sql.timezone", "Asia/Jakarta"),
            entry("odps.sql.split.size", "{\"a\":1,\n\"b\":2}"));
  }

  @DataProvider
  public Object[][] mistakes() {
    return new Object[][] {
      {" \n-- nothing\n;", "no query"},
      {"SET a=1;", "no query"},
      {"SET a=1\nSELECT 1;", "malformed SET on line 1"},
      {"\nSET a;SELECT 1", "malformed SET on line 2"},
      {"SELECT 1;\nSELECT 2", "another statement after the query on line 2"},
      {"SELECT 1;SET a=1;", "another statement"},
      {"DROP TABLE t;\nSELECT 1", "not a query on line 1"},
      {"SELECT 1\r\n) INTO LOCATION 'elsewhere' --", "closes nothing on line 2"},
      {"SELECT (1;", "'(' that is never closed"},
      {"SELECT 'a\\'", "string that is never closed"},
      {"SELECT `a", "name that is never closed"},
      {"SELECT 1 /* a", "comment that is never closed"},
    };
  }

  @Test(dataProvider = "mistakes")
  public void namesAMistakeAndItsLine(String text, String cause) {
    assertThatThrownBy(() -> Query.parse(text))
        .isInstanceOf(BackfillException.class)
        .hasMessageContaining(cause);
  }

  @Test
  public void refusesAFileThatItCannotReadAsText() throws IOException {
    Path file = Files.createTempFile("query", ".sql");
    Files.writeString(file, "SELECT 1", UTF_16);
    assertThatThrownBy(() -> Query.read(file)).hasMessageContaining("not UTF-8");
    Files.write(file, new byte[(8 << 20) + 1]);
    assertThatThrownBy(() -> Query.read(file)).hasMessageContaining("larger than");
    Files.delete(file);
    assertThatThrownBy(() -> Query.read(file)).hasMessageContaining(file + " cannot be read");
  }

  private static final List<String> NOISE =
      List.of(" ", "\n", "\r\n", "\t", " -- ';(\"\n", " -- */\r\n", " /* ;'`)-- */ ", " /**/ ");
  private static final List<String> TOKENS =
      List.of(
          "a", "set", ",", "-1", "*", "/", "';'", "'--'", "'\\''", "\"/*\"", "`;)`", "(1)",
          "'\\\\'");

  private static String any(List<String> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }

  @Test
  public void findsTheSameQueryUnderAnyCommentsAndLineEnds() {
    Random random = new Random(20270101);
    for (int round = 0; round < 3000; round++) {
      StringBuilder file = new StringBuilder(random.nextBoolean() ? "\uFEFF" : "");
      Map<String, String> hints = new HashMap<>();
      for (int i = random.nextInt(3); i > 0; i--) {
        hints.put("k" + i, "v" + round);
        file.append(any(NOISE, random)).append("set").append(any(NOISE, random));
        file.append("k" + i + "=v" + round).append(any(NOISE, random)).append(';');
      }
      StringBuilder sql = new StringBuilder("SELECT");
      file.append(any(NOISE, random)).append(sql);
      for (int i = random.nextInt(12); i > 0; i--) {
        String token = any(TOKENS, random);
        sql.append(' ').append(token);
        file.append(any(NOISE, random)).append(token);
      }
      file.append(random.nextBoolean() ? ";" : "").append(any(NOISE, random));

      Query query = Query.parse(file.toString());
      assertThat(query.sql().replaceAll("\\s+", " ")).as("%s", file).isEqualTo(sql.toString());
      assertThat(query.hints()).as("%s", file).isEqualTo(hints);
    }
  }

  @Test
  public void eitherExplainsOrSettlesOnArbitraryText() {
    List<String> pieces =
        List.of(
            "'", "\"", "`", "\\", "(", ")", ";", "-", "/", "*", "+", "\n", "\r", " ", "R", "=",
            "set ", "a");
    Random random = new Random(7);
    int accepted = 0;
    for (int round = 0; round < 50_000; round++) {
      StringBuilder text = new StringBuilder(random.nextInt(4) == 0 ? "" : "select ");
      for (int i = random.nextInt(10); i > 0; i--) {
        text.append(any(pieces, random));
      }
      Query query;
      try {
        query = Query.parse(text.toString());
      } catch (BackfillException e) {
        assertThat(e.category()).isEqualTo(BackfillException.Category.SETTINGS);
        continue;
      }
      accepted++;
      // What was accepted must leave the parenthesis after it to the statement around it.
      String wrapped = "(\n" + query.sql() + "\n)";
      assertThat(Query.parse(wrapped + ";").sql()).as("%s", text).isEqualTo(wrapped);
    }
    assertThat(accepted).isGreaterThan(5000);
  }
}
