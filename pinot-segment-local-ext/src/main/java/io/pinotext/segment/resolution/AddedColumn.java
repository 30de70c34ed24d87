package io.pinotext.segment.resolution;

import java.util.Map;
import org.apache.pinot.segment.local.indexsegment.IndexSegmentUtils;
import org.apache.pinot.segment.local.segment.index.datasource.BaseDataSource;
import org.apache.pinot.segment.local.segment.index.map.ImmutableMapDataSource;
import org.apache.pinot.segment.local.segment.virtualcolumn.VirtualColumnContext;
import org.apache.pinot.segment.spi.IndexSegment;
import org.apache.pinot.segment.spi.SegmentMetadata;
import org.apache.pinot.segment.spi.datasource.DataSource;
import org.apache.pinot.segment.spi.index.IndexReader;
import org.apache.pinot.segment.spi.index.IndexType;
import org.apache.pinot.segment.spi.index.StandardIndexes;
import org.apache.pinot.segment.spi.index.column.ColumnIndexContainer;
import org.apache.pinot.segment.spi.index.metadata.ColumnMetadataImpl;
import org.apache.pinot.segment.spi.index.reader.ForwardIndexReader;
import org.apache.pinot.segment.spi.index.reader.ForwardIndexReaderContext;
import org.apache.pinot.segment.spi.index.reader.JsonIndexReader;
import org.apache.pinot.segment.spi.index.reader.NullValueVectorReader;
import org.apache.pinot.spi.config.table.JsonIndexConfig;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.utils.MapUtils;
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
  private final ColumnIndexContainer defaults;

  private AddedColumn(
      SegmentMetadata segment,
      FieldSpec column,
      Schema schema,
      @Nullable TableSchema table,
      ColumnIndexContainer defaults) {
    this.segment = segment;
    this.column = column;
    this.table = table;
    this.defaults = defaults;
    this.nullable =
        schema.isEnableColumnBasedNullHandling()
            ? column.isNullable()
            : table != null && table.recordsNullsOfAllColumns();
  }

  static DataSource of(
      IndexSegment segment, FieldSpec column, Schema schema, @Nullable TableSchema table) {
    SegmentMetadata metadata = segment.getSegmentMetadata();
    int rows = metadata.getTotalDocs();
    if (column.getDataType() == DataType.MAP) {
      ColumnIndexContainer defaults =
          new ColumnIndexContainer.FromMap(
              Map.of(StandardIndexes.forward(), new DefaultMaps(column)));
      return new ImmutableMapDataSource(
          new ColumnMetadataImpl.Builder().setFieldSpec(column).setTotalDocs(rows).build(),
          new AddedColumn(metadata, column, schema, table, defaults));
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
      default:
        return defaults.getIndex(type);
    }
  }

  private @Nullable JsonIndexReader jsonIndex() {
    JsonIndexConfig config = table == null ? null : table.jsonIndexOf(column.getName());
    return config == null ? null : DefaultJsonIndex.of(column, config, this::allRows);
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

  private static final class DefaultMaps implements ForwardIndexReader<ForwardIndexReaderContext> {
    private final Map<String, Object> value;

    @SuppressWarnings("unchecked") // A MAP's default is parsed from a JSON object.
    DefaultMaps(FieldSpec column) {
      value = (Map<String, Object>) column.getDefaultNullValue();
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
      return DataType.MAP;
    }

    @Override
    public Map<String, Object> getMap(int docId, ForwardIndexReaderContext context) {
      return value;
    }

    @Override
    public byte[] getBytes(int docId, ForwardIndexReaderContext context) {
      return MapUtils.serializeMap(value);
    }

    @Override
    public String getString(int docId, ForwardIndexReaderContext context) {
      return MapUtils.toString(value);
    }

    @Override
    public void close() {}
  }
}
