package io.pinotext.agent.override;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.apache.pinot.spi.data.DimensionFieldSpec;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.data.MetricFieldSpec;

/**
 * A seeded table with an overridden column of every type, single- and multi-value, and its rows.
 * Any 16 seeds in a row cover each mix of commit order, null handling and upsert mode.
 */
final class RandomTable {
  private static final List<DataType> SINGLE_VALUE_TYPES =
      List.of(
          DataType.INT,
          DataType.LONG,
          DataType.FLOAT,
          DataType.DOUBLE,
          DataType.BOOLEAN,
          DataType.TIMESTAMP,
          DataType.STRING,
          DataType.BYTES,
          DataType.BIG_DECIMAL,
          DataType.JSON);

  /** Pinot cannot consume multi-value columns of the other types. */
  private static final List<DataType> MULTI_VALUE_TYPES = SINGLE_VALUE_TYPES.subList(0, 7);

  private static final List<String> UPSERTS =
      List.of(
          "'mode': 'NONE'",
          "'mode': 'FULL'",
          "'mode': 'PARTIAL'",
          "'mode': 'FULL', 'enableCommitTimeCompaction': true");
  private static final List<String> OVERRIDES =
      List.of(
          TestTable.HEADLINE, "{'encodingType': 'DICTIONARY'}", "{'indexes': {'inverted': {}}}");

  /** How a column's values run. Each brings out another statistic of a dictionary. */
  private enum Run {
    CONSTANT,
    ASCENDING,
    NEGATIVE,
    FEW,
    MANY
  }

  private final Random random;
  private final TestTable table = new TestTable();
  private final List<Map<String, Object>> rows = new ArrayList<>();
  private final List<String> columns = new ArrayList<>();
  private final List<String> queries = new ArrayList<>();

  RandomTable(int seed) {
    random = new Random(new SplittableRandom(seed).nextLong());
    table.indexing("'columnMajorSegmentBuilderEnabled': " + (seed % 2 == 0));
    table.indexing("'nullHandlingEnabled': " + (seed / 2 % 2 == 0));
    table.with("'upsertConfig': {" + UPSERTS.get(seed / 4 % 4) + "}");
    if (random.nextInt(3) == 0) {
      table.indexing("'sortedColumn': ['k']");
    }
    int rowCount = pick(List.of(1, 2, 40, 40, 300, 300, 900));
    for (int i = 0; i < rowCount; i++) {
      rows.add(new HashMap<>(Map.of("k", random.nextInt(rowCount))));
    }
    SINGLE_VALUE_TYPES.forEach(
        type -> addColumn(new DimensionFieldSpec("one_" + type, type, true)));
    MULTI_VALUE_TYPES.forEach(
        type -> addColumn(new DimensionFieldSpec("many_" + type, type, false)));
    addColumn(
        new MetricFieldSpec(
            "metric", pick(List.of(DataType.LONG, DataType.DOUBLE, DataType.BIG_DECIMAL))));
  }

  TestTable table() {
    return table;
  }

  List<Map<String, Object>> rows() {
    return rows;
  }

  List<String> columns() {
    return columns;
  }

  /** Queries whose plans depend on a dictionary or an inverted index. */
  List<String> queries() {
    return queries;
  }

  private void addColumn(FieldSpec field) {
    String name = field.getName();
    DataType type = field.getDataType();
    columns.add(name);
    // With a dictionary of their own, Pinot cannot compact BYTES or answer IN on JSON.
    boolean raw = random.nextInt(4) > 0 || type == DataType.BYTES || type == DataType.JSON;
    if (raw) {
      table.column(field, rawConfig(field), pick(OVERRIDES));
    } else if (random.nextBoolean()) {
      table.column(
          field, "'indexes': {'inverted': {}}", "{'indexes': {'inverted': {'enabled': false}}}");
    } else {
      table.column(field, "'encodingType': 'DICTIONARY'", TestTable.HEADLINE);
    }

    Run run = pick(List.of(Run.values()));
    double nulls = pick(List.of(0.0, 0.0, 0.2, 1.0));
    for (int i = 0; i < rows.size(); i++) {
      int row = i;
      if (random.nextDouble() >= nulls) {
        rows.get(i)
            .put(
                name,
                field.isSingleValueField()
                    ? value(type, run, row)
                    : Stream.generate(() -> value(type, run, row))
                        .limit(random.nextInt(4))
                        .toArray());
      }
    }

    String literal = "'" + value(type, run, 0) + "'";
    for (String filter :
        List.of(
            "= " + literal,
            "<> " + literal,
            "IN (" + literal + ", '" + value(type, run, 1) + "')")) {
      queries.add("SELECT COUNT(*), SUM(k) FROM events WHERE " + name + " " + filter);
      if (raw && (field.isSingleValueField() || type.isFixedWidth())) {
        String count = "SET enableNullHandling=true; SELECT COUNT(*) FROM events WHERE ";
        queries.add(count + name + " " + filter);
        queries.add(count + "NOT (" + name + " " + filter + " OR k = 0)");
      }
    }
    if (type.isNumeric()) {
      queries.add("SELECT COUNT(*) FROM events WHERE " + name + " > " + literal);
      queries.add(
          (field.isSingleValueField()
                  ? "SELECT MIN(%s), MAX(%<s) FROM events"
                  : "SELECT MINMV(%s), MAXMV(%<s) FROM events")
              .formatted(name));
    }
  }

  private String rawConfig(FieldSpec field) {
    List<String> indexes = new ArrayList<>();
    if (random.nextBoolean() && field.getDataType() != DataType.BOOLEAN) {
      indexes.add("'bloom': {}");
    }
    if (random.nextBoolean() && field.getDataType() == DataType.JSON) {
      indexes.add("'json': {}");
    }
    return "'encodingType': 'RAW', 'compressionCodec': '%s', 'properties': {'rawIndexWriterVersion': '%d'}, 'indexes': {%s}"
        .formatted(
            pick(List.of("LZ4", "ZSTANDARD", "SNAPPY", "PASS_THROUGH")),
            pick(List.of(2, 4)),
            String.join(", ", indexes));
  }

  private Object value(DataType type, Run run, int row) {
    int n =
        switch (run) {
          case CONSTANT -> 100;
          case ASCENDING -> row;
          case NEGATIVE -> -1 - random.nextInt(50);
          case FEW -> random.nextInt(5) * 10;
          case MANY -> random.nextInt();
        };
    return switch (type) {
      case INT -> n;
      case LONG -> n * 1_000_003L;
      case TIMESTAMP -> 1_700_000_000_000L + n;
      case FLOAT -> n / 4f;
      case DOUBLE -> n / 10.0;
      case BIG_DECIMAL -> BigDecimal.valueOf(n * 10L, 1).toPlainString();
      case BOOLEAN -> n % 20 == 0;
      case STRING -> n == 0 ? "" : "é😀".repeat(Math.floorMod(n, 3)) + n;
      case BYTES -> HexFormat.of().toHexDigits(n).substring(2 * Math.floorMod(n, 4));
      default -> "{\"n\":" + n + "}";
    };
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
