package io.pinotext.segment.resolution;

import io.pinotext.spi.widening.TypeChange;
import org.apache.pinot.segment.local.indexsegment.IndexSegmentUtils;
import org.apache.pinot.segment.local.segment.index.datasource.BaseDataSource;
import org.apache.pinot.segment.local.segment.index.map.ImmutableMapDataSource;
import org.apache.pinot.segment.local.segment.virtualcolumn.VirtualColumnContext;
import org.apache.pinot.segment.spi.IndexSegment;
import org.apache.pinot.segment.spi.SegmentMetadata;
import org.apache.pinot.segment.spi.datasource.DataSource;
import org.apache.pinot.segment.spi.index.FieldIndexConfigs;
import org.apache.pinot.segment.spi.index.IndexReader;
import org.apache.pinot.segment.spi.index.IndexType;
import org.apache.pinot.segment.spi.index.StandardIndexes;
import org.apache.pinot.segment.spi.index.TextIndexConfig;
import org.apache.pinot.segment.spi.index.column.ColumnIndexContainer;
import org.apache.pinot.segment.spi.index.metadata.ColumnMetadataImpl;
import org.apache.pinot.segment.spi.index.reader.Dictionary;
import org.apache.pinot.segment.spi.index.reader.ForwardIndexReader;
import org.apache.pinot.segment.spi.index.reader.JsonIndexReader;
import org.apache.pinot.segment.spi.index.reader.NullValueVectorReader;
import org.apache.pinot.segment.spi.index.reader.TextIndexReader;
import org.apache.pinot.spi.config.table.IndexConfig;
import org.apache.pinot.spi.config.table.JsonIndexConfig;
import org.apache.pinot.spi.config.table.MultiColumnTextIndexConfig;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.data.Schema;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.buffer.ImmutableRoaringBitmap;
import org.roaringbitmap.buffer.MutableRoaringBitmap;

/**
 * The indexes of a column that a segment lacks, as a reload would write them: the default in every
 * row, and every row null if the table records nulls. Pinot makes up only the default.
 */
final class AddedColumn implements ColumnIndexContainer {
  private final SegmentMetadata segment;
  private final FieldSpec column;
  private final boolean nullable;
  private final @Nullable TableSchema table;
  private final @Nullable ColumnIndexContainer defaults;

  private AddedColumn(
      SegmentMetadata segment,
      FieldSpec column,
      Schema schema,
      @Nullable TableSchema table,
      @Nullable ColumnIndexContainer defaults) {
    this.segment = segment;
    this.column = column;
    this.table = table;
    this.defaults = defaults;
    this.nullable =
        schema.isEnableColumnBasedNullHandling()
            ? column.isNullable()
            : table != null && table.recordsNullsOf(column);
  }

  static DataSource of(
      IndexSegment segment, FieldSpec column, Schema schema, @Nullable TableSchema table) {
    SegmentMetadata metadata = segment.getSegmentMetadata();
    int rows = metadata.getTotalDocs();
    if (column.getDataType() == DataType.MAP) {
      return new ImmutableMapDataSource(
          new ColumnMetadataImpl.Builder().setFieldSpec(column).setTotalDocs(rows).build(),
          new AddedColumn(metadata, column, schema, table, null));
    }
    DataSource defaults =
        IndexSegmentUtils.createVirtualDataSource(new VirtualColumnContext(column, rows));
    return new BaseDataSource(
        defaults.getDataSourceMetadata(),
        new AddedColumn(metadata, column, schema, table, defaults.getIndexContainer())) {};
  }

  @Override
  @SuppressWarnings("unchecked") // Each branch returns the reader of the type that it tests for.
  public <I extends IndexReader, T extends IndexType<?, I, ?>> @Nullable I getIndex(T type) {
    switch (type.getId()) {
      case StandardIndexes.NULL_VALUE_VECTOR_ID:
        return nullable ? (I) new AllNull() : null;
      case StandardIndexes.JSON_ID:
        return (I) jsonIndex();
      case StandardIndexes.TEXT_ID:
        return (I) textIndex();
      case StandardIndexes.VECTOR_ID:
        return ifEnabled(StandardIndexes.vector()) == null
            ? null
            : (I) DefaultIndexes.vector(column, this::allRows);
      default:
        if (defaults != null && (table == null || !table.mustBeRaw(column.getName()))) {
          I index = defaults.getIndex(type);
          // Pinot's constant decimal cannot be read as bytes, as some hashes do.
          return index instanceof Dictionary && column.getDataType() == DataType.BIG_DECIMAL
              ? (I) ConvertedDictionary.of((Dictionary) index, unchanged(), null)
              : index;
        }
        return type.getId().equals(StandardIndexes.FORWARD_ID) ? (I) rawReader() : null;
    }
  }

  private ForwardIndexReader<?> rawReader() {
    DefaultValueReader single = new DefaultValueReader(column);
    if (column.isSingleValueField()) {
      return single;
    }
    return new ConvertedListReader<>(single, null, unchanged(), null);
  }

  private ValueConversion unchanged() {
    return new ValueConversion(new TypeChange(column, column), segment.getName(), null);
  }

  private @Nullable JsonIndexReader jsonIndex() {
    JsonIndexConfig config = ifEnabled(StandardIndexes.json());
    return config == null ? null : DefaultIndexes.json(column, config, this::allRows);
  }

  private @Nullable TextIndexReader textIndex() {
    TextIndexConfig config = ifEnabled(StandardIndexes.text());
    return config == null ? sharedTextIndex() : DefaultIndexes.text(column, config, this::allRows);
  }

  private @Nullable TextIndexReader sharedTextIndex() {
    MultiColumnTextIndexConfig config =
        table == null ? null : table.sharedTextIndexOf(column.getName());
    return config == null ? null : DefaultIndexes.sharedText(column, config, this::allRows);
  }

  private <C extends IndexConfig> @Nullable C ifEnabled(IndexType<C, ?, ?> type) {
    FieldIndexConfigs indexes = indexes();
    C config = indexes == null ? null : indexes.getConfig(type);
    return config == null || config.isDisabled() ? null : config;
  }

  private @Nullable FieldIndexConfigs indexes() {
    return table == null ? null : table.indexesOf(column.getName());
  }

  /** Counted when asked for, since a consuming segment grows. */
  private MutableRoaringBitmap allRows() {
    MutableRoaringBitmap rows = new MutableRoaringBitmap();
    rows.add(0L, segment.getTotalDocs());
    return rows;
  }

  @Override
  public void close() {}

  private final class AllNull implements NullValueVectorReader {
    @Override
    public boolean isNull(int docId) {
      return true;
    }

    @Override
    public ImmutableRoaringBitmap getNullBitmap() {
      return allRows();
    }
  }
}
