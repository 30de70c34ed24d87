package io.pinotext.segment.resolution;

import io.pinotext.spi.widening.TypeChange;
import io.pinotext.spi.widening.Widening;
import java.util.ArrayList;
import java.util.List;
import org.apache.pinot.segment.local.segment.index.datasource.BaseDataSource;
import org.apache.pinot.segment.spi.datasource.DataSource;
import org.apache.pinot.segment.spi.index.reader.BloomFilterReader;
import org.apache.pinot.segment.spi.index.reader.Dictionary;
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

  /**
   * @param needsDictionary whether to build a new dictionary if the stored one's entries merge
   */
  static ConvertedColumn of(ChangedColumn column, DataSource stored, boolean needsDictionary) {
    ConvertedMetadata metadata =
        new ConvertedMetadata(column.change(), stored, column.isConsuming(), needsDictionary);
    return new ConvertedColumn(
        column.change(),
        stored,
        metadata,
        new ConvertedIndexes(column, stored, metadata, needsDictionary));
  }

  /** A dictionary of the column's type with no entry. */
  public Dictionary emptyDictionary() {
    return MergedDictionary.empty(change.declared().getDataType());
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
    List<String> forms = bloomFilter == null ? null : storedLiterals(List.of(literal));
    return bloomFilter == null
        || forms == null
        || forms.stream().anyMatch(bloomFilter::mightContain);
  }

  /** The column as it is stored. */
  public DataSource stored() {
    return stored;
  }

  /** The literals that find the same rows among stored values, or null if none are sure to. */
  public @Nullable List<String> storedLiterals(List<String> literals) {
    Widening widening = change.widening();
    if (widening == null
        || !widening.isOneToOne()
        || change.stored().getDataType() == DataType.BIG_DECIMAL
        || change.stored().getDataType() == DataType.BYTES) {
      return null;
    }
    List<String> forms = new ArrayList<>();
    for (String literal : literals) {
      Object value = Values.parse(literal, change.declared().getDataType());
      Object form = change.storedFormOf(value);
      if (replacesDefault()
          && (Values.same(value, change.declared().getDefaultNullValue())
              || change.stored().getDefaultNullValue().equals(form))) {
        return null;
      }
      if (form != null) {
        forms.add(form.toString());
      }
    }
    return forms;
  }

  @Override
  public @Nullable MultiColumnTextIndexReader getMultiColumnTextIndex() {
    return metadata.keepsValues() ? stored.getMultiColumnTextIndex() : null;
  }
}
