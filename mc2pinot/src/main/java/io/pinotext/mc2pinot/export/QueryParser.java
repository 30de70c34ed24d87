package io.pinotext.mc2pinot.export;

import io.pinotext.mc2pinot.failure.BackfillException;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Cuts a query file into statements. It knows MaxCompute's comments, quotes and parentheses, which
 * is enough to be sure that the query stays inside the UNLOAD around it. The rest of the grammar is
 * left to MaxCompute.
 */
final class QueryParser {
  private static final Pattern WORD = Pattern.compile("[A-Za-z_]+");
  private static final Pattern SETTING =
      Pattern.compile("(?i)set\\s++([\\w.-]++)\\s*+=\\s*+(.*)", Pattern.DOTALL);
  private static final Pattern HINT = Pattern.compile("/\\*[ \\t]*+\\+");
  private static final Pattern QUOTED = Pattern.compile("'[^']*'|\"[^\"]*\"");
  private static final Set<String> QUERY_WORDS = Set.of("select", "with", "from", "values");

  private final String text;
  private final String name;
  private int position;

  /** {@code name} is the subject of error messages. */
  QueryParser(String text, String name) {
    this.text = text.replaceFirst("^\uFEFF", "").replace("\r\n", "\n").replace('\r', '\n');
    this.name = name;
  }

  Query parse() {
    Map<String, String> hints = new LinkedHashMap<>();
    while (skipToStatement() && firstWord().equals("set")) {
      readSetting(hints);
    }
    if (position == text.length()) {
      throw BackfillException.settings(name + " holds no query.", "Put one SELECT in it.");
    }
    if (!QUERY_WORDS.contains(firstWord()) && !at("(")) {
      throw error(
          position,
          "a statement that is not a query",
          "Only SET statements may come before the SELECT or WITH.");
    }
    String sql = readStatement();
    if (skipToStatement()) {
      throw error(
          position,
          "another statement after the query",
          "Keep one query, with any SET statements before it.");
    }
    return new Query(sql, hints);
  }

  private void readSetting(Map<String, String> hints) {
    int start = position;
    Matcher setting = SETTING.matcher(readStatement());
    if (!setting.matches() || setting.group(2).isEmpty() || swallowsNextLine(setting.group(2))) {
      throw error(start, "a malformed SET", "Write it as SET name=value; with the semicolon.");
    }
    String value = setting.group(2);
    hints.put(
        setting.group(1),
        QUOTED.matcher(value).matches() ? value.substring(1, value.length() - 1) : value);
  }

  /** Only a JSON value runs over several lines. Any other has lost its semicolon. */
  private static boolean swallowsNextLine(String value) {
    return value.contains("\n") && !(value.startsWith("{") && value.endsWith("}"));
  }

  /** Passes blanks, comments and empty statements, and tells whether anything is left. */
  private boolean skipToStatement() {
    while (position < text.length()) {
      if (at(";") || Character.isWhitespace(text.charAt(position))) {
        position++;
      } else if (!skipComment()) {
        return true;
      }
    }
    return false;
  }

  private String firstWord() {
    Matcher word = WORD.matcher(text).region(position, text.length());
    return word.lookingAt() ? word.group().toLowerCase(Locale.ROOT) : "";
  }

  private String readStatement() {
    StringBuilder statement = new StringBuilder();
    int depth = 0;
    int outermost = 0;
    while (position < text.length() && !at(";")) {
      int start = position;
      if (!atHint() && skipComment()) {
        statement.append(' ');
        continue;
      }
      if (at("(") && depth++ == 0) {
        outermost = start;
      } else if (at(")") && --depth < 0) {
        throw error(start, "a ')' that closes nothing", "Remove it, or add its '('.");
      }
      skipToken();
      statement.append(text, start, position);
    }
    if (depth > 0) {
      throw error(outermost, "a '(' that is never closed", "Add its ')'.");
    }
    return statement.toString().strip();
  }

  private boolean skipComment() {
    if (at("--")) {
      int end = text.indexOf('\n', position);
      position = end < 0 ? text.length() : end;
      return true;
    }
    if (at("/*")) {
      skipBetween("/*", "*/", "a comment");
      return true;
    }
    return false;
  }

  /** Passes an optimizer hint, a quoted text or one character. */
  private void skipToken() {
    if (atHint()) {
      skipBetween("/*", "*/", "a hint");
    } else if (at("`")) {
      skipBetween("`", "`", "a quoted name");
    } else if (atRawString()) {
      skipBetween("R\"(", ")" + text.charAt(position + 1), "a raw string");
    } else if (at("'") || at("\"")) {
      skipString();
    } else if (at("\0")) {
      throw error(position, "a NUL character", "Save the file as UTF-8.");
    } else {
      position++;
    }
  }

  private boolean atHint() {
    return at("/*") && HINT.matcher(text).region(position, text.length()).lookingAt();
  }

  private boolean atRawString() {
    return (at("R") || at("r"))
        && (text.startsWith("\"(", position + 1) || text.startsWith("'(", position + 1))
        && (position == 0 || !Character.isJavaIdentifierPart(text.charAt(position - 1)));
  }

  private void skipString() {
    int start = position;
    char quote = text.charAt(position++);
    while (position < text.length() && text.charAt(position) != quote) {
      position += at("\\") ? 2 : 1;
    }
    if (position++ >= text.length()) {
      throw error(start, "a string that is never closed", "Add its closing " + quote + ".");
    }
  }

  private void skipBetween(String opening, String closing, String what) {
    int end = text.indexOf(closing, position + opening.length());
    if (end < 0) {
      throw error(position, what + " that is never closed", "Add its closing " + closing + ".");
    }
    position = end + closing.length();
  }

  private boolean at(String prefix) {
    return text.startsWith(prefix, position);
  }

  private BackfillException error(int where, String what, String remedy) {
    long line = 1 + text.chars().limit(where).filter(c -> c == '\n').count();
    return BackfillException.settings(name + " has " + what + " on line " + line + ".", remedy);
  }
}
