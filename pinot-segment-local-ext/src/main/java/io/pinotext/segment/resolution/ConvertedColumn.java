package io.pinotext.segment.resolution;

import io.pinotext.spi.widening.TypeChange;
import io.pinotext.spi.widening.Widening;
import org.apache.pinot.segment.local.segment.index.datasource.BaseDataSource;
import org.apache.pinot.segment.spi.datasource.DataSource;
import org.apache.pinot.segment.spi.index.reader.BloomFilterReader;
import org.apache.pinot.segment.spi.index.reader.MultiColumnTextIndexReader;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.jspecify.annotations.Nullable;

/**
 * A stored column in the table's type. Values are converted as they are read, and each stored index
 * that still holds stays in use.
 */
public final class ConvertedColumn extends BaseDataSource {
  private final TypeChange change;
  private final DataSource stored;
  private final ConvertedMetadata metadata;
  private final ConvertedIndexes indexes;

  private ConvertedColumn(
      TypeChange change, DataSource stored, ConvertedMetadata metadata, ConvertedIndexes indexes) {
    super(metadata, indexes);
    this.change = change;
    this.stored = stored;
    this.metadata = metadata;
    this.indexes = indexes;
  }

  static ConvertedColumn of(ChangedColumn column, DataSource stored) {
    ConvertedMetadata metadata =
        new ConvertedMetadata(column.change(), stored, column.isConsuming());
    return new ConvertedColumn(
        column.change(), stored, metadata, new ConvertedIndexes(column, stored, metadata));
  }

  public TypeChange change() {
    return change;
  }

  /** Whether missing rows take another value than the one that their stored default converts to. */
  public boolean replacesDefault() {
    return metadata.replacesDefault();
  }

  /** Whether what refers to the stored dictionary by id, as a star-tree does, still holds. */
  public boolean keepsDictionaryIds() {
    return indexes.keepsDictionaryIds();
  }

  /**
   * False if the stored bloom filter proves that no row equals the literal. The filter holds the
   * text of stored values, so it cannot be handed to Pinot under the new type.
   */
  public boolean mightContain(String literal) {
    BloomFilterReader bloomFilter = stored.getBloomFilter();
    Widening widening = change.widening();
    if (bloomFilter == null
        || widening == null
        || !widening.isOneToOne()
        || change.stored().getDataType() == DataType.BIG_DECIMAL
        || change.stored().getDataType() == DataType.BYTES) {
      return true;
    }
    Object value = Values.parse(literal, change.declared().getDataType());
    if (replacesDefault() && Values.same(value, change.declared().getDefaultNullValue())) {
      return true;
    }
    Object storedValue = change.storedFormOf(value);
    return storedValue != null && bloomFilter.mightContain(storedValue.toString());
  }

  @Override
  public @Nullable MultiColumnTextIndexReader getMultiColumnTextIndex() {
    return metadata.keepsValues() ? stored.getMultiColumnTextIndex() : null;
  }
}
