package io.pinotext.segment.resolution;

import io.pinotext.spi.widening.TypeChange;
import io.pinotext.spi.widening.Widening;
import java.util.Set;
import org.apache.pinot.segment.spi.datasource.DataSource;
import org.apache.pinot.segment.spi.datasource.DataSourceMetadata;
import org.apache.pinot.segment.spi.index.reader.InvertedIndexReader;
import org.apache.pinot.segment.spi.index.reader.NullValueVectorReader;
import org.apache.pinot.segment.spi.partition.PartitionFunction;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.buffer.ImmutableRoaringBitmap;

/**
 * What the stored metadata says of a converted column. Pruners ask this of every segment, so it
 * reads no rows. Pinot answers MIN and MAX from it, so a bound is either exact or null.
 */
final class ConvertedMetadata implements DataSourceMetadata {
  private final TypeChange change;
  private final DataSourceMetadata stored;
  private final boolean keepsRowsWhole;
  private final boolean replacesDefault;
  private final @Nullable Object min;
  private final @Nullable Object max;
  private final boolean sorted;

  ConvertedMetadata(TypeChange change, DataSource column, boolean consuming, boolean renumbered) {
    this.change = change;
    this.stored = column.getDataSourceMetadata();
    this.keepsRowsWhole =
        stored.isSingleValue()
            || !change.declared().isSingleValueField()
            || (!consuming
                && stored.getMaxNumValuesPerMVEntry() == 1
                && stored.getNumValues() == stored.getNumDocs());
    this.replacesDefault = defaultDiffers() && mayHaveMissingRows(column.getNullValueVector());
    Object storedMin = stored.getMinValue();
    Object storedMax = stored.getMaxValue();
    boolean ordered = keepsRowsWhole && keepsOrder(storedMin, storedMax);
    this.min = ordered ? bound(storedMin, -1) : null;
    this.max = ordered ? bound(storedMax, 1) : null;
    this.sorted =
        stored.isSorted()
            && !renumbered
            && change.declared().isSingleValueField()
            && ordered
            && (!replacesDefault || missingRowsStayFirst(storedMin, column));
  }

  /** False if the table wants one value in a row that may hold several. */
  boolean keepsRowsWhole() {
    return keepsRowsWhole;
  }

  /** Whether there may be missing rows that the conversion alone would give a wrong value. */
  boolean replacesDefault() {
    return replacesDefault;
  }

  /** Whether every row keeps the very value that is stored. */
  boolean keepsValues() {
    return change.widening() == Widening.SAME_VALUES && !replacesDefault;
  }

  private boolean defaultDiffers() {
    Object converted = change.convert(change.stored().getDefaultNullValue());
    return converted == null || !Values.same(converted, change.declared().getDefaultNullValue());
  }

  private boolean mayHaveMissingRows(@Nullable NullValueVectorReader nulls) {
    if (nulls == null ? change.missingMarker() == null : nulls.getNullBitmap().isEmpty()) {
      return false;
    }
    Object storedDefault = change.stored().getDefaultNullValue();
    Object storedMin = stored.getMinValue();
    // Also false for a time column, whose missing rows hold the time of their ingestion.
    return !(storedMin instanceof Number) || Values.compare(storedMin, storedDefault) <= 0;
  }

  private boolean keepsOrder(@Nullable Object storedMin, @Nullable Object storedMax) {
    Widening widening = change.widening();
    if (widening != null) {
      return widening.keepsOrder()
          && (keepsValues() || change.stored().getDataType() != DataType.BYTES);
    }
    // A value out of the new type's range could land anywhere, so both ends must be in it.
    return change.declared().getDataType().isNumeric()
        && storedMin instanceof Number
        && storedMax instanceof Number
        && change.convert(storedMin) != null
        && change.convert(storedMax) != null;
  }

  /** The smallest value if {@code direction} is -1, and the largest if it is 1. */
  private @Nullable Object bound(@Nullable Object storedBound, int direction) {
    if (storedBound == null) {
      return null;
    }
    Object converted = change.convert(storedBound);
    if (converted == null || !replacesDefault) {
      return converted;
    }
    Object missing = change.declared().getDefaultNullValue();
    if (Integer.signum(Values.compare(missing, converted)) != -direction) {
      return missing;
    }
    // If the bound was that of missing rows, they have moved inwards and the next is unknown.
    return Values.same(storedBound, change.stored().getDefaultNullValue()) ? null : converted;
  }

  private boolean missingRowsStayFirst(@Nullable Object storedMin, DataSource column) {
    if (storedMin == null
        || min == null
        || !Values.same(storedMin, change.stored().getDefaultNullValue())
        || !Values.same(min, change.declared().getDefaultNullValue())) {
      return false;
    }
    NullValueVectorReader vector = column.getNullValueVector();
    if (vector == null) {
      return true;
    }
    // Real values may equal the stored default, and lie among the missing rows or share their id.
    ImmutableRoaringBitmap nulls = vector.getNullBitmap();
    InvertedIndexReader<?> runs = column.getDictionary() == null ? null : column.getInvertedIndex();
    int firstRows =
        runs == null ? nulls.last() + 1 : ConvertedInvertedIndex.rowsOf(runs, 0).getCardinality();
    return firstRows == nulls.getCardinality();
  }

  /** Partitions are worked out from a value's text, so they hold only while that is the same. */
  private boolean keepsPartitions() {
    DataType from = change.stored().getDataType();
    DataType to = change.declared().getDataType();
    boolean whole = from == DataType.INT || from == DataType.LONG;
    boolean sameText =
        from == to
            || (whole && (to == DataType.INT || to == DataType.LONG || to == DataType.STRING));
    return sameText && change.widening() != null && !replacesDefault;
  }

  @Override
  public FieldSpec getFieldSpec() {
    return change.declared();
  }

  @Override
  public boolean isSorted() {
    return sorted;
  }

  @Override
  public int getNumDocs() {
    return stored.getNumDocs();
  }

  @Override
  public int getNumValues() {
    return stored.getNumValues();
  }

  @Override
  public int getMaxNumValuesPerMVEntry() {
    return isSingleValue() ? -1 : Math.max(1, stored.getMaxNumValuesPerMVEntry());
  }

  @Override
  public @Nullable Comparable<?> getMinValue() {
    return (Comparable<?>) min;
  }

  @Override
  public @Nullable Comparable<?> getMaxValue() {
    return (Comparable<?>) max;
  }

  @Override
  public @Nullable PartitionFunction getPartitionFunction() {
    return keepsPartitions() ? stored.getPartitionFunction() : null;
  }

  @Override
  public @Nullable Set<Integer> getPartitions() {
    return keepsPartitions() ? stored.getPartitions() : null;
  }

  @Override
  public int getCardinality() {
    return stored.getCardinality();
  }
}
