package io.pinotext.segment.resolution;

import org.apache.pinot.common.function.DateTimeUtils;
import org.apache.pinot.segment.local.segment.index.datasource.ImmutableDataSource;
import org.apache.pinot.segment.spi.datasource.DataSource;
import org.apache.pinot.segment.spi.index.IndexReader;
import org.apache.pinot.segment.spi.index.IndexType;
import org.apache.pinot.segment.spi.index.StandardIndexes;
import org.apache.pinot.segment.spi.index.column.ColumnIndexContainer;
import org.apache.pinot.segment.spi.index.metadata.ColumnMetadataImpl;
import org.apache.pinot.segment.spi.index.reader.Dictionary;
import org.apache.pinot.segment.spi.index.reader.ForwardIndexReader;
import org.apache.pinot.segment.spi.index.reader.ForwardIndexReaderContext;
import org.apache.pinot.segment.spi.index.reader.NullValueVectorReader;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.utils.TimestampIndexUtils;
import org.joda.time.DateTimeField;
import org.joda.time.chrono.ISOChronology;
import org.jspecify.annotations.Nullable;

/**
 * A column of a timestamp index, such as {@code $ts$DAY}, worked out from its time column as it is
 * read. Pinot puts it in the place of DATETRUNC for all segments as soon as one of them has it.
 */
final class TruncatedTime<C extends ForwardIndexReaderContext> implements ForwardIndexReader<C> {
  private final ForwardIndexReader<C> times;
  private final @Nullable Dictionary dictionary;
  private final @Nullable NullValueVectorReader nulls;
  private final DateTimeField unit;
  private final long missing;

  private TruncatedTime(ForwardIndexReader<C> times, DataSource time, FieldSpec column) {
    this.times = times;
    dictionary = time.getDictionary();
    nulls = time.getNullValueVector();
    String name = column.getName();
    unit =
        DateTimeUtils.getTimestampField(
            ISOChronology.getInstanceUTC(), name.substring(name.lastIndexOf('$') + 1));
    missing = (Long) column.getDefaultNullValue();
  }

  /** The time column that a column truncates, or null if it is no part of a timestamp index. */
  static @Nullable String sourceOf(String column) {
    return TimestampIndexUtils.isValidColumnWithGranularity(column)
        ? column.substring(1, column.lastIndexOf('$'))
        : null;
  }

  static DataSource of(DataSource time, FieldSpec column) {
    int rows = time.getDataSourceMetadata().getNumDocs();
    ColumnIndexContainer indexes =
        new ColumnIndexContainer() {
          @Override
          @SuppressWarnings("unchecked") // Each branch returns the reader that it tests for.
          public <I extends IndexReader, T extends IndexType<?, I, ?>> @Nullable I getIndex(
              T type) {
            if (type.getId().equals(StandardIndexes.FORWARD_ID)) {
              ForwardIndexReader<?> times = time.getForwardIndex();
              return times == null ? null : (I) new TruncatedTime<>(times, time, column);
            }
            return type.getId().equals(StandardIndexes.NULL_VALUE_VECTOR_ID)
                ? time.getIndex(type)
                : null;
          }

          @Override
          public void close() {}
        };
    return new ImmutableDataSource(
        new ColumnMetadataImpl.Builder().setFieldSpec(column).setTotalDocs(rows).build(), indexes);
  }

  @Override
  public boolean isDictionaryEncoded() {
    return false;
  }

  @Override
  public boolean isSingleValue() {
    return true;
  }

  @Override
  public DataType getStoredType() {
    return DataType.LONG;
  }

  @Override
  public @Nullable C createContext() {
    return times.createContext();
  }

  @Override
  public long getLong(int row, C context) {
    if (nulls != null && nulls.isNull(row)) {
      return missing;
    }
    return unit.roundFloor(
        dictionary == null
            ? times.getLong(row, context)
            : dictionary.getLongValue(times.getDictId(row, context)));
  }

  @Override
  public void close() {}
}
