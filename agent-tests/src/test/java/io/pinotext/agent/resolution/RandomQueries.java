package io.pinotext.agent.resolution;

import java.math.BigDecimal;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.pinot.segment.spi.AggregationFunctionType;
import org.apache.pinot.spi.data.FieldSpec.DataType;

/**
 * Query shapes over a column {@code @}. Each {@code ?} is a literal, every {@code !} the same
 * literal, and {@code #} a filter.
 */
final class RandomQueries {
  private static final List<String> FILTERS =
      List.of(
          "@ = ?",
          "@ = ?",
          "@ <> ?",
          "@ > ?",
          "@ >= ?",
          "@ < ?",
          "@ <= ?",
          "@ BETWEEN ? AND ?",
          "@ IN (?, ?, ?)",
          "@ NOT IN (?, ?)",
          "@ IS NULL",
          "@ IS NOT NULL",
          "@ = ? OR g = 'g0'",
          "@ > ? AND g <> 'g1'",
          "NOT (@ < ?)");

  private static final List<String> ANY =
      List.of(
          "SELECT id, @ FROM t ORDER BY id LIMIT 999",
          "SELECT id, @ FROM t LIMIT 999",
          "SELECT id, @ FROM t WHERE # ORDER BY id LIMIT 999",
          "SELECT id FROM t WHERE # ORDER BY id LIMIT 999",
          "SELECT COUNT(*) FROM t WHERE #",
          "SELECT COUNT(*), SUM(id) FROM t WHERE #",
          "SELECT g, SUM(id) FROM t WHERE # GROUP BY g ORDER BY g",
          "SELECT COUNT(*) FILTER (WHERE #), SUM(id) FROM t",
          "SELECT COUNT(@), SUM(id) FROM t",
          "SELECT @, COUNT(*) FROM t GROUP BY @ LIMIT 999",
          "SELECT @, g, SUM(id) FROM t GROUP BY @, g HAVING SUM(id) > 50 LIMIT 999",
          "SELECT @, COUNT(*) FROM t GROUP BY @ ORDER BY @ DESC LIMIT 7",
          "SELECT DISTINCT @ FROM t LIMIT 999",
          "SELECT DISTINCT @ FROM t ORDER BY @ LIMIT 6",
          "SELECT DISTINCT @, g FROM t WHERE # ORDER BY @ DESC, g LIMIT 9");

  private static final List<String> SINGLE =
      List.of(
          "SELECT @, id FROM t ORDER BY @, id LIMIT 12",
          "SELECT @, id FROM t ORDER BY g, @ DESC, id LIMIT 25",
          "SELECT @, g FROM t ORDER BY @ DESC, id LIMIT 12",
          "SELECT @ FROM t ORDER BY @ LIMIT 30",
          "SELECT @ FROM t WHERE # ORDER BY @ DESC LIMIT 5",
          "SELECT DISTINCTCOUNT(@) FROM t",
          "SELECT g, DISTINCTCOUNT(@), DISTINCTCOUNTBITMAP(@) FROM t GROUP BY g ORDER BY g",
          "SELECT DISTINCTCOUNTHLL(@) FROM t",
          "SELECT DISTINCTCOUNTHLLPLUS(@) FROM t",
          "SELECT DISTINCTCOUNTRAWHLL(@), DISTINCTCOUNTULL(@) FROM t WHERE #",
          "SELECT DISTINCTCOUNTTHETASKETCH(@) FROM t",
          "SELECT g, DISTINCTCOUNTCPCSKETCH(@) FROM t GROUP BY g ORDER BY g",
          "SELECT DISTINCTCOUNTCPCSKETCH(@) FROM t",
          "SELECT FUNNEL_COUNT(STEPS(g = 'g0', g = 'g1'), CORRELATE_BY(@)) FROM t",
          "SELECT FUNNELCOUNT(STEPS(g = 'g2', #), CORRELATE_BY(@), SETTINGS('set')) FROM t WHERE #",
          "SELECT DISTINCTCOUNTSMARTULL(@) FROM t",
          "SELECT DISTINCTCOUNTOFFHEAP(@) FROM t",
          "SELECT DISTINCTCOUNTBITMAP(@) FROM t",
          "SELECT SEGMENTPARTITIONEDDISTINCTCOUNT(@) FROM t",
          "SELECT DISTINCTCOUNTULL(@) FROM t",
          "SELECT id, @ IN (?, ?), COALESCE(@, ?), @ = ? FROM t ORDER BY id LIMIT 999",
          "SELECT id, GREATEST(@, ?), @ IS DISTINCT FROM ? FROM t ORDER BY id LIMIT 999",
          "SELECT DISTINCTCOUNTSMARTHLL(@) FROM t",
          "SELECT id, CAST(@ AS STRING), CONCAT(@, g, '-') FROM t ORDER BY id LIMIT 999",
          "SELECT id, CASE WHEN @ > ? THEN 1 ELSE 0 END, @ IS NULL FROM t ORDER BY id LIMIT 999");

  private static final List<String> SINGLE_NUMBER =
      List.of(
          "SELECT MIN(@), MAX(@) FROM t",
          "SELECT MINMAXRANGE(@) FROM t WHERE #",
          "SELECT SUM(@), AVG(@) FROM t",
          "SELECT g, SUM(@), MIN(@), MAX(@) FROM t GROUP BY g ORDER BY g",
          "SELECT MODE(@) FROM t",
          "SELECT g, MODE(@, 'MAX'), DISTINCTSUM(@), DISTINCTAVG(@) FROM t GROUP BY g ORDER BY g",
          "SELECT MINLONG(@), MAXLONG(@) FROM t WHERE #",
          "SELECT VAR_POP(@), COVAR_POP(@, id), HISTOGRAM(@, -10, 30, 8) FROM t WHERE @ > -1000",
          "SELECT PERCENTILEKLL(@, 50, 400), PERCENTILESMARTTDIGEST(@, 25) FROM t",
          "SELECT ARRAY_AGG(@, 'DOUBLE'), ARRAY_AGG(@, 'LONG') FROM t WHERE id < 15",
          "SELECT id, ROUNDDECIMAL(@, 1), CAST(@ AS BIG_DECIMAL) FROM t WHERE @ > -99 ORDER BY id",
          "SELECT PERCENTILE(@, 50), PERCENTILEEST(@, 90) FROM t",
          // Digests merge in a random order, which shows unless each value has its own centroid.
          "SELECT PERCENTILETDIGEST(@, 50, 10000) FROM t WHERE #",
          "SELECT SUMPRECISION(@) FROM t WHERE @ > -1000",
          "SELECT id, @ + 1, ABS(@), CAST(@ AS LONG) FROM t ORDER BY id LIMIT 999",
          "SELECT COUNT(*) FROM t WHERE @ * 2 > 1",
          "SELECT LASTWITHTIME(@, id, 'DOUBLE') FROM t");

  private static final List<String> SINGLE_TEXT =
      List.of(
          "SELECT COUNT(*) FROM t WHERE REGEXP_LIKE(@, '^1')",
          "SELECT id, LENGTH(@), UPPER(@) FROM t WHERE @ LIKE '%1%' ORDER BY id LIMIT 999",
          "SELECT MINSTRING(@), MAXSTRING(@) FROM t",
          "SELECT LISTAGG(@, '|'), ARRAY_AGG(@, 'STRING') FROM t WHERE id < 15");

  private static final List<String> LIST =
      List.of(
          "SELECT COUNTMV(@), DISTINCTCOUNTMV(@) FROM t",
          "SELECT DISTINCTCOUNTHLLMV(@) FROM t WHERE #",
          "SELECT DISTINCTCOUNTBITMAPMV(@), DISTINCTCOUNTHLLPLUSMV(@) FROM t",
          "SELECT id, VALUE_IN(@, ?, ?) FROM t ORDER BY id LIMIT 999",
          "SELECT id, MAP_VALUE(@, !, @) FROM t WHERE @ = ! ORDER BY id LIMIT 999",
          "SELECT id, ARRAYLENGTH(@) FROM t ORDER BY id LIMIT 999");

  private static final List<String> LIST_OF_NUMBERS =
      List.of(
          "SELECT MINMV(@), MAXMV(@) FROM t",
          "SELECT g, SUMMV(@), AVGMV(@), PERCENTILEMV(@, 50) FROM t GROUP BY g ORDER BY g",
          "SELECT DISTINCTSUMMV(@), MINMAXRANGEMV(@), PERCENTILEESTMV(@, 50) FROM t",
          "SELECT id, ARRAYSUM(@), ARRAYMIN(@), ARRAYAVERAGE(@) FROM t ORDER BY id LIMIT 999",
          "SELECT id, ARRAYMAX(@) FROM t ORDER BY id LIMIT 999");

  private static final List<String> EDGE_NUMBERS =
      List.of("0", "1.5", "0.1", "3000000000", "-3000000000", "-2147483648", "9007199254740993");

  private RandomQueries() {}

  static List<String> shapes(RandomColumn column) {
    boolean numeric = column.change.to().isNumeric();
    List<String> shapes = new ArrayList<>(ANY);
    if (column.after.isSingleValueField()) {
      shapes.addAll(SINGLE);
      shapes.addAll(numeric ? SINGLE_NUMBER : List.of());
      shapes.addAll(column.change.to() == DataType.STRING ? SINGLE_TEXT : List.of());
    } else {
      shapes.addAll(LIST);
      shapes.addAll(numeric ? LIST_OF_NUMBERS : List.of());
    }
    return shapes;
  }

  /** Pinot skips segments by the first sort column's bounds, which know nothing of nulls. */
  static boolean allowsNullHandling(String shape) {
    return !shape.matches("SELECT @(, \\w+)? FROM .*ORDER BY @.*");
  }

  /** The shape, or a near one where Pinot's own answer to it is unsound, or missing in 1.4. */
  static String sound(String shape, RandomColumn column, boolean upsert) {
    boolean whole = column.change.to() == DataType.INT || column.change.to() == DataType.LONG;
    if (shape.contains("MINLONG")
        && !(whole && AggregationFunctionType.isAggregationFunction("minLong"))) {
      return "SELECT MIN(@), MAX(@) FROM t WHERE #";
    }
    if (upsert && shape.startsWith("SELECT DISTINCT @ FROM")) {
      // With no filter, Pinot lists a dictionary, overwritten rows and all.
      return shape.replace("FROM t", "FROM t WHERE id >= 0");
    }
    if (column.layout.contains(RandomColumn.Layout.RAW)
        && shape.matches(".*(MAP_VALUE|FUNNEL).*")) {
      // These fail on a raw column, unless every segment happens to be pruned.
      return "SELECT COUNT(*) FROM t WHERE #";
    }
    if (column.change.to() == DataType.BIG_DECIMAL) {
      // A consuming dictionary misses literals with trailing zeros, and raw has no HLL to compare.
      return shape.replace("DISTINCTCOUNTRAWHLL(@), DISTINCTCOUNTULL(@)", "COUNT(*)");
    }
    return shape;
  }

  static String fill(String shape, RandomColumn column, Random random) {
    List<String> filters =
        column.change.to() == DataType.JSON
            ? FILTERS.stream().filter(filter -> !filter.matches(".*(@ [<>]=? |BETWEEN).*")).toList()
            : FILTERS;
    if (column.layout.contains(RandomColumn.Layout.RAW)
        && !column.after.isSingleValueField()
        && column.change.to() == DataType.STRING) {
      // While consuming, these have a dictionary even in the plain twin, so NOT lets nulls through.
      filters = filters.stream().filter(filter -> !filter.startsWith("NOT")).toList();
    }
    String sql = shape.replace("#", filters.get(random.nextInt(filters.size())));
    sql = sql.contains("!") ? sql.replace("!", literal(column, random)) : sql;
    return Pattern.compile("\\?")
        .matcher(sql.replace("@", column.name))
        .replaceAll(match -> Matcher.quoteReplacement(literal(column, random)));
  }

  private static String literal(RandomColumn column, Random random) {
    DataType type = column.change.to();
    int kind = random.nextInt(8);
    String text;
    if (kind == 0 || column.sample.isEmpty()) {
      text = column.after.getDefaultNullValueString();
    } else if (kind <= 2 && (type.isNumeric() || type == DataType.STRING)) {
      text = EDGE_NUMBERS.get(random.nextInt(EDGE_NUMBERS.size()));
    } else {
      Object value = column.sample.get(random.nextInt(column.sample.size()));
      text = value instanceof BigDecimal decimal ? decimal.toPlainString() : value.toString();
    }
    if (type == DataType.TIMESTAMP && kind > 5) {
      text = new Timestamp(Long.parseLong(text)).toString();
    }
    return type.isNumeric() && !text.endsWith("Infinity") ? text : "'" + text + "'";
  }
}
