package io.pinotext.segment.override;

import java.math.BigDecimal;
import java.util.Objects;
import org.apache.pinot.segment.local.realtime.impl.dictionary.BigDecimalOffHeapMutableDictionary;
import org.apache.pinot.segment.local.realtime.impl.dictionary.DoubleOffHeapMutableDictionary;
import org.apache.pinot.segment.local.realtime.impl.dictionary.FloatOffHeapMutableDictionary;
import org.apache.pinot.segment.local.segment.index.dictionary.DictionaryIndexType;
import org.apache.pinot.segment.spi.index.DictionaryIndexConfig;
import org.apache.pinot.segment.spi.index.mutable.MutableDictionary;
import org.apache.pinot.segment.spi.index.mutable.provider.MutableIndexContext;
import org.apache.pinot.segment.spi.memory.PinotDataBufferMemoryManager;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.utils.BigDecimalUtils;
import org.jspecify.annotations.Nullable;

/**
 * Mutable dictionaries that answer as the raw column would. Pinot's own do, but for three types:
 * those of FLOAT and DOUBLE report a tiny positive maximum when no value is positive, and that of
 * BIG_DECIMAL does not find 100, which ingestion stored as 1E+2.
 */
final class ExactDictionaries {
  private ExactDictionaries() {}

  static MutableDictionary create(MutableIndexContext context) {
    int cardinality = Math.min(context.getEstimatedCardinality(), context.getCapacity());
    String allocation = context.getSegmentName() + ":" + context.getFieldSpec().getName() + ".dict";
    FieldSpec.DataType type = context.getFieldSpec().getDataType();
    if (type == FieldSpec.DataType.FLOAT) {
      return new Floats(cardinality, context.getMemoryManager(), allocation);
    }
    if (type == FieldSpec.DataType.DOUBLE) {
      return new Doubles(cardinality, context.getMemoryManager(), allocation);
    }
    if (type == FieldSpec.DataType.BIG_DECIMAL) {
      return new Decimals(
          cardinality, context.getMemoryManager(), allocation, context.getEstimatedColSize());
    }

    return Objects.requireNonNull(
        DictionaryIndexType.createMutableDictionary(context, DictionaryIndexConfig.DEFAULT));
  }

  /** How many values may collide in the hash table before it grows. */
  private static int overflow(int cardinality) {
    return cardinality / 10;
  }

  /** The least and greatest value seen. One thread writes, and queries read. */
  private static final class Bounds<T extends Comparable<T>> {
    private final Class<T> type;
    private volatile @Nullable T min;
    private volatile @Nullable T max;

    Bounds(Class<T> type) {
      this.type = type;
    }

    void add(Object value) {
      T typed = type.cast(value);
      T least = min;
      if (least == null || typed.compareTo(least) < 0) {
        min = typed;
      }
      T greatest = max;
      if (greatest == null || typed.compareTo(greatest) > 0) {
        max = typed;
      }
    }

    void addAll(Object[] values) {
      for (Object value : values) {
        add(value);
      }
    }
  }

  private static final class Floats extends FloatOffHeapMutableDictionary {
    private final Bounds<Float> bounds = new Bounds<>(Float.class);

    Floats(int cardinality, PinotDataBufferMemoryManager memory, String allocation) {
      super(cardinality, overflow(cardinality), memory, allocation);
    }

    @Override
    public int index(Object value) {
      bounds.add(value);
      return super.index(value);
    }

    @Override
    public int[] index(Object[] values) {
      bounds.addAll(values);
      return super.index(values);
    }

    @Override
    public Float getMinVal() {
      return Objects.requireNonNullElse(bounds.min, Float.POSITIVE_INFINITY);
    }

    @Override
    public Float getMaxVal() {
      return Objects.requireNonNullElse(bounds.max, Float.NEGATIVE_INFINITY);
    }
  }

  private static final class Doubles extends DoubleOffHeapMutableDictionary {
    private final Bounds<Double> bounds = new Bounds<>(Double.class);

    Doubles(int cardinality, PinotDataBufferMemoryManager memory, String allocation) {
      super(cardinality, overflow(cardinality), memory, allocation);
    }

    @Override
    public int index(Object value) {
      bounds.add(value);
      return super.index(value);
    }

    @Override
    public int[] index(Object[] values) {
      bounds.addAll(values);
      return super.index(values);
    }

    @Override
    public Double getMinVal() {
      return Objects.requireNonNullElse(bounds.min, Double.POSITIVE_INFINITY);
    }

    @Override
    public Double getMaxVal() {
      return Objects.requireNonNullElse(bounds.max, Double.NEGATIVE_INFINITY);
    }
  }

  private static final class Decimals extends BigDecimalOffHeapMutableDictionary {
    Decimals(int cardinality, PinotDataBufferMemoryManager memory, String allocation, int length) {
      super(cardinality, overflow(cardinality), memory, allocation, length);
    }

    @Override
    public int indexOf(String value) {
      return indexOf(new BigDecimal(value));
    }

    @Override
    public int indexOf(BigDecimal value) {
      return super.indexOf(value.stripTrailingZeros());
    }

    @Override
    public byte[] getBytesValue(int dictId) {
      return BigDecimalUtils.serialize(getBigDecimalValue(dictId));
    }
  }
}
