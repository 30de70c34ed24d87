package io.pinotext.mc2pinot.segment;

import io.pinotext.mc2pinot.columns.EncodedColumn;
import io.pinotext.mc2pinot.columns.Numbers;
import io.pinotext.mc2pinot.columns.StoredValues;
import io.pinotext.mc2pinot.columns.Texts;
import io.pinotext.mc2pinot.columns.ValueOrder;
import io.pinotext.mc2pinot.columns.Values;
import io.pinotext.mc2pinot.table.Partitioner;
import io.pinotext.mc2pinot.table.Table;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.NotImplementedException;
import org.apache.pinot.segment.spi.creator.ColumnStatistics;
import org.apache.pinot.segment.spi.partition.PartitionFunction;
import org.apache.pinot.spi.config.table.ColumnPartitionConfig;
import org.apache.pinot.spi.config.table.SegmentPartitionConfig;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.utils.ByteArray;
import org.jspecify.annotations.Nullable;

/** The statistics that Pinot's creators and metadata need, worked out from distinct values. */
// ColumnStatistics does not mark its partition getters nullable, though Pinot returns null too.
@SuppressWarnings("NullAway")
final class ColumnFacts implements ColumnStatistics {
  private static final long serialVersionUID = 1L;

  private final int cardinality;
  private final int entries;
  private final Object min;
  private final Object max;
  private final boolean sorted;
  private int shortest = -1;
  private int longest = -1;
  private int longestRow = -1;
  private int mostValues;
  private @Nullable Object sortedValues;
  private @Nullable ColumnPartitionConfig partitioning;
  private @Nullable PartitionFunction partitionFunction;
  private @Nullable Set<Integer> partitions;

  /**
   * @param order the distinct values from least to greatest, or null for a raw column
   * @param listsValues whether Pinot is to build the dictionary from these facts
   */
  ColumnFacts(
      FieldSpec field,
      Table table,
      EncodedColumn column,
      int @Nullable [] order,
      boolean listsValues) {
    DataType type = field.getDataType().getStoredType();
    Values distinct = column.distinct();
    ValueOrder values = new ValueOrder(type, distinct);
    cardinality = distinct.size();
    entries = column.ids().length;
    int least = order == null ? 0 : order[0];
    int greatest = order == null ? 0 : order[cardinality - 1];
    for (int i = 1; order == null && i < cardinality; i++) {
      if (values.compare(i, greatest) > 0) {
        greatest = i;
      } else if (values.compare(i, least) < 0) {
        least = i;
      }
    }
    min = comparable(StoredValues.get(type, distinct, least));
    max = comparable(StoredValues.get(type, distinct, greatest));
    sorted = column.starts() == null && isSorted(column.ids(), values);
    sortedValues = order == null || !listsValues ? null : toArray(type, distinct, order);
    measure(type, column);
    if (table.partitionColumns().contains(field.getName())) {
      partitioning = table.partitioning(field.getName());
      partitionFunction = table.partitionFunction(field.getName());
      partitions = new HashSet<>();
      for (int i = 0; i < cardinality; i++) {
        partitions.add(Partitioner.partitionOf(partitionFunction, type, distinct, i));
      }
    }
  }

  private static Object comparable(Object value) {
    return value instanceof byte[] bytes ? new ByteArray(bytes) : value;
  }

  private static boolean isSorted(int[] ids, ValueOrder values) {
    for (int i = 1; i < ids.length; i++) {
      if (ids[i] != ids[i - 1] && values.compare(ids[i - 1], ids[i]) > 0) {
        return false;
      }
    }
    return true;
  }

  private static Object toArray(DataType type, Values distinct, int[] order) {
    if (distinct instanceof Texts) {
      Object[] array =
          switch (type) {
            case STRING -> new String[order.length];
            case BIG_DECIMAL -> new BigDecimal[order.length];
            default -> new ByteArray[order.length];
          };
      Arrays.setAll(array, i -> comparable(StoredValues.get(type, distinct, order[i])));
      return array;
    }
    long[] bits = new long[order.length];
    for (int i = 0; i < bits.length; i++) {
      bits[i] = ((Numbers) distinct).get(order[i]);
    }
    if (type == DataType.FLOAT) {
      float[] floats = new float[bits.length];
      for (int i = 0; i < bits.length; i++) {
        floats[i] = Float.intBitsToFloat((int) bits[i]);
      }
      return floats;
    }
    return switch (type) {
      case INT -> Arrays.stream(bits).mapToInt(value -> (int) value).toArray();
      case DOUBLE -> Arrays.stream(bits).mapToDouble(Double::longBitsToDouble).toArray();
      default -> bits;
    };
  }

  private void measure(DataType type, EncodedColumn column) {
    int[] starts = column.starts();
    for (int row = 0; starts != null && row < column.rows(); row++) {
      mostValues = Math.max(mostValues, starts[row + 1] - starts[row]);
    }
    if (!(column.distinct() instanceof Texts texts)) {
      return;
    }
    int least = Integer.MAX_VALUE;
    for (int i = 0; i < cardinality; i++) {
      least = Math.min(least, texts.length(i));
      longest = Math.max(longest, texts.length(i));
    }
    // Pinot's collector reports no shortest string, and its choice of dictionary follows from that.
    shortest = type == DataType.STRING ? -1 : least;
    longestRow = longest;
    for (int row = 0; starts != null && row < column.rows(); row++) {
      int length = 0;
      for (int entry = starts[row]; entry < starts[row + 1]; entry++) {
        length += texts.length(column.ids()[entry]);
      }
      longestRow = Math.max(longestRow, length);
    }
  }

  /** Frees the dictionary's values once the column is written. The metadata needs only a count. */
  void forgetValues() {
    sortedValues = null;
  }

  @Override
  public Object getUniqueValuesSet() {
    if (sortedValues == null) {
      // This is how Pinot's own collector for raw columns asks for getCardinality to be used.
      throw new NotImplementedException();
    }
    return sortedValues;
  }

  @Override
  public Object getMinValue() {
    return min;
  }

  @Override
  public Object getMaxValue() {
    return max;
  }

  @Override
  public int getCardinality() {
    return cardinality;
  }

  @Override
  public int getLengthOfShortestElement() {
    return shortest;
  }

  @Override
  public int getLengthOfLargestElement() {
    return longest;
  }

  @Override
  public boolean isSorted() {
    return sorted;
  }

  @Override
  public int getTotalNumberOfEntries() {
    return entries;
  }

  @Override
  public int getMaxNumberOfMultiValues() {
    return mostValues;
  }

  @Override
  public int getMaxRowLengthInBytes() {
    return longestRow;
  }

  @Override
  public @Nullable PartitionFunction getPartitionFunction() {
    return partitionFunction;
  }

  @Override
  public int getNumPartitions() {
    return partitioning == null
        ? SegmentPartitionConfig.INVALID_NUM_PARTITIONS
        : partitioning.getNumPartitions();
  }

  @Override
  public @Nullable Map<String, String> getPartitionFunctionConfig() {
    return partitioning == null ? null : partitioning.getFunctionConfig();
  }

  @Override
  public @Nullable Set<Integer> getPartitions() {
    return partitions;
  }
}
