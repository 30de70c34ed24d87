package io.pinotext.benchmarks.resolution;

import static org.apache.pinot.spi.data.FieldSpec.DataType.BIG_DECIMAL;
import static org.apache.pinot.spi.data.FieldSpec.DataType.DOUBLE;
import static org.apache.pinot.spi.data.FieldSpec.DataType.FLOAT;
import static org.apache.pinot.spi.data.FieldSpec.DataType.INT;
import static org.apache.pinot.spi.data.FieldSpec.DataType.LONG;
import static org.apache.pinot.spi.data.FieldSpec.DataType.STRING;
import static org.apache.pinot.spi.data.FieldSpec.DataType.TIMESTAMP;

import io.pinotext.spi.widening.FloatDecimals;
import java.util.SplittableRandom;
import org.apache.pinot.spi.data.DimensionFieldSpec;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.data.MetricFieldSpec;
import org.jspecify.annotations.Nullable;

/** The measured changes, one column each. In each dimension, 5% of the rows are null. */
public enum Change {
  INT_TO_LONG(INT, LONG, Layout.DICTIONARY),
  INT_TO_LONG_RAW(INT, LONG, Layout.RAW),
  INT_TO_LONG_RAW_METRIC(INT, LONG, Layout.RAW_METRIC),
  INT_TO_DOUBLE(INT, DOUBLE, Layout.DICTIONARY),
  LONG_TO_DOUBLE(LONG, DOUBLE, Layout.DICTIONARY),
  LONG_TO_DOUBLE_MERGING(LONG, DOUBLE, Layout.DICTIONARY),
  LONG_TO_DOUBLE_MERGING_NEARLY_UNIQUE(LONG, DOUBLE, Layout.DICTIONARY),
  LONG_TO_DOUBLE_RAW(LONG, DOUBLE, Layout.RAW),
  LONG_TO_TIMESTAMP(LONG, TIMESTAMP, Layout.DICTIONARY),
  LONG_TO_TIMESTAMP_RAW(LONG, TIMESTAMP, Layout.RAW),
  FLOAT_TO_DOUBLE(FLOAT, DOUBLE, Layout.DICTIONARY),
  FLOAT_TO_DOUBLE_NEARLY_UNIQUE(FLOAT, DOUBLE, Layout.DICTIONARY),
  FLOAT_TO_DOUBLE_ALL_DIGITS(FLOAT, DOUBLE, Layout.DICTIONARY),
  ADDED(null, LONG, Layout.DICTIONARY),
  FLOAT_TO_DOUBLE_RAW_METRIC(FLOAT, DOUBLE, Layout.RAW_METRIC),
  FLOAT_TO_DOUBLE_RAW_ALL_DIGITS(FLOAT, DOUBLE, Layout.RAW_METRIC),
  LONG_TO_BIG_DECIMAL(LONG, BIG_DECIMAL, Layout.DICTIONARY),
  INT_TO_STRING(INT, STRING, Layout.DICTIONARY);

  /** By Pinot's defaults, a raw dimension is compressed with LZ4, and a raw metric not at all. */
  private enum Layout {
    DICTIONARY,
    RAW,
    RAW_METRIC
  }

  private static final int DISTINCT_VALUES = 10_000;

  private final @Nullable DataType from;
  private final DataType to;
  private final Layout layout;

  Change(@Nullable DataType from, DataType to, Layout layout) {
    this.from = from;
    this.to = to;
    this.layout = layout;
  }

  /** The column after the change or, null if it is added, before. */
  @Nullable FieldSpec field(boolean after) {
    DataType type = after ? to : from;
    if (type == null) {
      return null;
    }
    return layout == Layout.RAW_METRIC
        ? new MetricFieldSpec(name(), type)
        : new DimensionFieldSpec(name(), type, true);
  }

  boolean isRaw() {
    return layout != Layout.DICTIONARY;
  }

  boolean isText() {
    return to == STRING;
  }

  @Nullable Object nextValue(SplittableRandom random) {
    if (from == null || (layout != Layout.RAW_METRIC && random.nextInt(20) == 0)) {
      return null;
    }
    if (this == FLOAT_TO_DOUBLE_NEARLY_UNIQUE) {
      return random.nextInt(1_000_000) / 100.0;
    }
    if (name().endsWith("ALL_DIGITS")) {
      return FloatDecimals.toDouble((float) random.nextDouble(DISTINCT_VALUES));
    }
    int value = random.nextInt(DISTINCT_VALUES);
    if (name().contains("MERGING") && value > DISTINCT_VALUES / 2) {
      return (1L << 60)
          + 100L * (this == LONG_TO_DOUBLE_MERGING ? value : random.nextInt(10_000_000));
    }
    return from == FLOAT ? (Object) (value * 37 / 100.0) : (Object) (long) value;
  }
}
