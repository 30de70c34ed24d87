package io.pinotext.agent.resolution;

import static org.apache.pinot.spi.data.FieldSpec.DataType.BIG_DECIMAL;
import static org.apache.pinot.spi.data.FieldSpec.DataType.BOOLEAN;
import static org.apache.pinot.spi.data.FieldSpec.DataType.BYTES;
import static org.apache.pinot.spi.data.FieldSpec.DataType.DOUBLE;
import static org.apache.pinot.spi.data.FieldSpec.DataType.FLOAT;
import static org.apache.pinot.spi.data.FieldSpec.DataType.INT;
import static org.apache.pinot.spi.data.FieldSpec.DataType.JSON;
import static org.apache.pinot.spi.data.FieldSpec.DataType.LONG;
import static org.apache.pinot.spi.data.FieldSpec.DataType.STRING;
import static org.apache.pinot.spi.data.FieldSpec.DataType.TIMESTAMP;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.apache.pinot.spi.data.DimensionFieldSpec;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.data.MetricFieldSpec;

/** One column's change of type, with a random layout and random source values to go with it. */
final class RandomColumn {
  /** A change of type. Without {@code from}, the column is added. */
  record Change(DataType from, DataType to) {
    /** Whether the change is outside the rule table, so that all values must suit both types. */
    boolean narrows() {
      return NARROWINGS.contains(this);
    }
  }

  enum Layout {
    RAW,
    INVERTED,
    RANGE,
    BLOOM,
    SORTED,
    PARTITIONED,
    STAR_TREE
  }

  private static final List<Change> NARROWINGS =
      List.of(
          new Change(LONG, INT),
          new Change(INT, FLOAT),
          new Change(DOUBLE, FLOAT),
          new Change(BIG_DECIMAL, LONG),
          new Change(STRING, LONG),
          new Change(INT, BOOLEAN));

  static final List<Change> CHANGES = changes();

  final String name;
  final Change change;
  final FieldSpec before;
  final FieldSpec after;
  final Set<Layout> layout = EnumSet.noneOf(Layout.class);

  /** Values that the rows hold, for queries to look for. */
  final List<Object> sample = new ArrayList<>();

  private final Random random;
  private final boolean recordsNulls;

  RandomColumn(String name, Change change, boolean recordsNulls, Random random) {
    this.name = name;
    this.change = change;
    this.recordsNulls = recordsNulls;
    this.random = random;
    DataType from = change.from();
    DataType to = change.to();
    boolean listsAllowed = hasLists(to) && (from == null || hasLists(from));
    boolean listAfter = from == to || (listsAllowed && random.nextInt(3) == 0);
    boolean listBefore = listAfter && from != to && random.nextBoolean();
    boolean metric = random.nextInt(4) == 0;
    before = from == null ? null : field(from, listBefore, metric);
    after = field(to, listAfter, metric);
    for (Layout option : Layout.values()) {
      if (random.nextInt(3) == 0) {
        layout.add(option);
      }
    }
  }

  private static List<Change> changes() {
    List<Change> changes = new ArrayList<>(NARROWINGS);
    changes.add(new Change(INT, LONG));
    changes.add(new Change(LONG, TIMESTAMP));
    changes.add(new Change(TIMESTAMP, LONG));
    changes.add(new Change(STRING, JSON));
    for (DataType from : List.of(INT, LONG, FLOAT, DOUBLE, BIG_DECIMAL)) {
      for (DataType to : List.of(DOUBLE, BIG_DECIMAL, STRING)) {
        if (from != to && !(from == BIG_DECIMAL && to == DOUBLE)) {
          changes.add(new Change(from, to));
        }
      }
    }
    // From single- to multi-value alone.
    List.of(INT, FLOAT, STRING).forEach(type -> changes.add(new Change(type, type)));
    List.of(INT, LONG, FLOAT, DOUBLE, BIG_DECIMAL, BOOLEAN, TIMESTAMP, STRING, JSON, BYTES)
        .forEach(type -> changes.add(new Change(null, type)));
    return changes;
  }

  private static boolean hasLists(DataType type) {
    return type != BIG_DECIMAL && type != JSON && type != BYTES;
  }

  private FieldSpec field(DataType type, boolean list, boolean metric) {
    FieldSpec field =
        metric && !list && type.isNumeric()
            ? new MetricFieldSpec(name, type)
            : new DimensionFieldSpec(name, type, !list);
    if ((type.isNumeric() || change.to() == STRING) && random.nextInt(5) == 0) {
      field.setDefaultNullValue(random.nextInt(8) - 2);
    }
    return field;
  }

  /** The column's source values for one segment, built before or after the change. */
  List<Object> values(int rows, boolean old) {
    List<Object> values = new ArrayList<>();
    FieldSpec field = old ? before : after;
    double nullShare = field == null ? 1 : pick(0.0, 0.0, 0.2, 0.2, 0.2, 0.2, 0.2, 1.0);
    // Segments that lie apart give the pruners something to do.
    int offset = pick(0, 0, 0, 40, -40);
    for (int row = 0; row < rows; row++) {
      if (random.nextDouble() < nullShare) {
        values.add(null);
      } else if (field.isSingleValueField()) {
        values.add(value(old, offset));
      } else {
        values.add(random.ints(1 + random.nextInt(3)).mapToObj(i -> value(old, offset)).toList());
      }
    }
    if (old && field != null) {
      settleMissingValues(values);
      if (layout.contains(Layout.SORTED) && field.isSingleValueField()) {
        values.sort(Comparator.comparing(this::sortKey));
      }
    }
    return values;
  }

  /** Keeps to the data for which the rule table promises the twin's answer. */
  private void settleMissingValues(List<Object> values) {
    Object storedDefault = before.getDefaultNullValue();
    if (storedDefault instanceof Float number) {
      storedDefault = number.doubleValue();
    }
    Object source = storedDefault;
    boolean marker = source instanceof Number number && number.doubleValue() <= Integer.MIN_VALUE;
    boolean suitsBoth =
        marker
            ? !change.narrows() && change.to() != BIG_DECIMAL
            : source instanceof Number || change.to().getStoredType() == STRING;
    if (!recordsNulls && !marker) {
      // Nothing tells such a missing value from a real one, so it stays what was stored.
      values.replaceAll(value -> value != null ? value : suitsBoth ? source : value(true, 0));
    } else if (recordsNulls && suitsBoth && values.contains(null) && random.nextInt(4) == 0) {
      // A real value that equals the default, which only the null vector tells apart.
      values.set((values.indexOf(null) + 1) % values.size(), source);
    }
  }

  private BigDecimal sortKey(Object value) {
    Object stored = value == null ? before.getDefaultNullValue() : value;
    return stored instanceof Number number && Double.isFinite(number.doubleValue())
        ? new BigDecimal(number.toString())
        : new BigDecimal("-1e99");
  }

  private Object value(boolean old, int offset) {
    Object value = newValue(old, offset + random.nextInt(30) - 10);
    sample.add(value);
    return value;
  }

  private Object newValue(boolean old, int small) {
    if (change.narrows()) {
      if (change.from() == STRING) {
        return Integer.toString(small);
      }
      return change.from() == DOUBLE ? (Object) (small / 10.0) : (Object) small;
    }
    if (change.to() == JSON) {
      return "{\"a\":" + small + "}";
    }
    boolean extreme = random.nextInt(12) == 0;
    // New rows bring values that the old type could not hold, and values that old rows have too.
    boolean oldKind = old || (change.from() != null && random.nextBoolean());
    return switch (oldKind ? change.from() : change.to()) {
      case INT -> extreme ? pick(Integer.MAX_VALUE, Integer.MIN_VALUE + 1, 16_777_217) : small;
      case LONG, TIMESTAMP -> {
        long large =
            pick(3_000_000_000L, 1_700_000_000_000L, 1L << 53, (1L << 53) + 1, (1L << 60) + 3);
        yield extreme ? large : (long) small;
      }
      case FLOAT -> extreme ? pick(1.1e10, 123456.0, 1e-20, -3.4e38) : small / 10.0;
      case DOUBLE -> extreme ? pick(0.1 + 0.2, 1e100, 3e9, 1.5) : small / 10.0;
      case BIG_DECIMAL ->
          extreme
              ? new BigDecimal("12345678901234567890.123")
              : BigDecimal.valueOf(small * 5L, 1).stripTrailingZeros();
      case BOOLEAN -> small % 2 == 0;
      case BYTES -> String.format("%02x", small & 0xff);
      default -> extreme ? "text" : Integer.toString(small);
    };
  }

  @SafeVarargs
  private <T> T pick(T... options) {
    return options[random.nextInt(options.length)];
  }

  /** The change without the layout, to tell one kind of mismatch from another. */
  String kind() {
    return describe(before) + " to " + describe(after);
  }

  private static String describe(FieldSpec field) {
    return field == null
        ? "nothing"
        : field.getDataType() + (field.isSingleValueField() ? "" : "[]");
  }

  @Override
  public String toString() {
    return String.format(
        "%s, %s, default %s to %s, null vector %s",
        kind(),
        layout,
        before == null ? "none" : before.getDefaultNullValueString(),
        after.getDefaultNullValueString(),
        recordsNulls);
  }
}
