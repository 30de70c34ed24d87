package io.pinotext.mc2pinot.table;

import io.pinotext.mc2pinot.columns.Batch;
import io.pinotext.mc2pinot.columns.Column;
import io.pinotext.mc2pinot.columns.StoredValues;
import io.pinotext.mc2pinot.columns.Values;
import io.pinotext.mc2pinot.failure.BackfillException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.apache.pinot.segment.spi.partition.PartitionFunction;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.jspecify.annotations.Nullable;

/**
 * Finds each row's partition, by Pinot's functions over the values that the segment will store.
 * With several partition columns, each combination of their partitions is a group of its own.
 */
public final class Partitioner {
  private final List<Part> parts = new ArrayList<>();

  public Partitioner(Table table) {
    for (String name : table.partitionColumns()) {
      parts.add(new Part(table, table.schema().getFieldSpecFor(name)));
    }
  }

  /** The group of each row. All are in group 0 if the table is not partitioned. */
  public long[] groups(Batch batch, IntFunction<String> place) {
    long[] groups = new long[batch.rows()];
    for (Part part : parts) {
      part.addTo(groups, batch.columns().get(part.position), place);
    }
    return groups;
  }

  /** The first partition column's partition in a group, or null if there is no such column. */
  public @Nullable Integer partition(int group) {
    int partition = group;
    for (int i = 1; i < parts.size(); i++) {
      partition /= parts.get(i).function.getNumPartitions();
    }
    return parts.isEmpty() ? null : partition;
  }

  public static int partitionOf(
      PartitionFunction function, DataType storedType, Values values, int index) {
    return function.getPartition(
        FieldSpec.getStringValue(StoredValues.get(storedType, values, index)));
  }

  private static final class Part {
    private final FieldSpec field;
    private final int position;
    private final PartitionFunction function;
    private final Values nullValue;
    private @Nullable Values known;

    /** For each of the known values its partition plus one, or zero before a row has used it. */
    private int[] partitions = new int[0];

    Part(Table table, FieldSpec field) {
      this.field = field;
      position = table.position(field.getName());
      function = table.partitionFunction(field.getName());
      nullValue = table.nullValue(field);
    }

    void addTo(long[] groups, Column column, IntFunction<String> place) {
      if (column.values() != known) {
        known = column.values();
        partitions = new int[known.size()];
      }
      int firstNull = column.nulls().nextSetBit(0);
      int ofNull = firstNull < 0 ? 0 : compute(nullValue, 0, place, firstNull);
      int count = function.getNumPartitions();
      int entry = 0;
      for (int row = 0; row < groups.length; row++) {
        int partition = ofNull;
        if (!column.nulls().get(row)) {
          int value = column.valueOf(entry++);
          if (partitions[value] == 0) {
            partitions[value] = compute(column.values(), value, place, row) + 1;
          }
          partition = partitions[value] - 1;
        }
        groups[row] = groups[row] * count + partition;
      }
    }

    private int compute(Values values, int index, IntFunction<String> place, int row) {
      try {
        return partitionOf(function, field.getDataType().getStoredType(), values, index);
      } catch (RuntimeException e) {
        throw new BackfillException(
            BackfillException.Category.DATA,
            "%s, column '%s': partition function %s fails: %s."
                .formatted(
                    place.apply(row), field.getName(), function.getName(), TableProblems.reason(e)),
            "Choose a function in segmentPartitionConfig that suits the column's values.",
            e);
      }
    }
  }
}
