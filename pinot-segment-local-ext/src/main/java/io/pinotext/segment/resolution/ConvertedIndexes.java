package io.pinotext.segment.resolution;

import io.pinotext.spi.widening.TypeChange;
import io.pinotext.spi.widening.Widening;
import org.apache.pinot.segment.spi.datasource.DataSource;
import org.apache.pinot.segment.spi.index.IndexReader;
import org.apache.pinot.segment.spi.index.IndexType;
import org.apache.pinot.segment.spi.index.StandardIndexes;
import org.apache.pinot.segment.spi.index.column.ColumnIndexContainer;
import org.apache.pinot.segment.spi.index.reader.Dictionary;
import org.apache.pinot.segment.spi.index.reader.ForwardIndexReader;
import org.apache.pinot.segment.spi.index.reader.InvertedIndexReader;
import org.apache.pinot.segment.spi.index.reader.NullValueVectorReader;
import org.apache.pinot.segment.spi.index.reader.RangeIndexReader;
import org.apache.pinot.segment.spi.index.reader.SortedIndexReader;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.buffer.ImmutableRoaringBitmap;

/**
 * Decides which indexes a converted column has. It keeps its dictionary if each stored entry still
 * means one value. If not, it is shown as a raw column, or gets a {@link MergedDictionary}.
 * Deciding may take a scan, so it waits until a query has got past the pruners.
 */
final class ConvertedIndexes implements ColumnIndexContainer {
  private final ChangedColumn column;
  private final TypeChange change;
  private final DataSource stored;
  private final ConvertedMetadata metadata;
  private final boolean needsDictionary;
  private volatile @Nullable Readers readers;

  ConvertedIndexes(
      ChangedColumn column,
      DataSource stored,
      ConvertedMetadata metadata,
      boolean needsDictionary) {
    this.needsDictionary = needsDictionary;
    this.column = column;
    this.change = column.change();
    this.stored = stored;
    this.metadata = metadata;
  }

  @Override
  @SuppressWarnings("unchecked") // Each branch returns the reader of the type that it tests for.
  public <I extends IndexReader, T extends IndexType<?, I, ?>> @Nullable I getIndex(T type) {
    switch (type.getId()) {
      case StandardIndexes.FORWARD_ID:
        return (I) readers().forward;
      case StandardIndexes.DICTIONARY_ID:
        return (I) readers().dictionary;
      case StandardIndexes.INVERTED_ID:
        return (I) readers().inverted;
      case StandardIndexes.RANGE_ID:
        return (I) readers().range;
      case StandardIndexes.NULL_VALUE_VECTOR_ID:
        return stored.getIndex(type);
      default:
        // Text, JSON, FST and the like hold stored values, and some hold dictionary ids too.
        return metadata.keepsValues() && metadata.keepsRowsWhole() ? stored.getIndex(type) : null;
    }
  }

  boolean keepsDictionaryIds() {
    return readers().keepsIds;
  }

  private Readers readers() {
    Readers chosen = readers;
    if (chosen == null) {
      chosen = choose();
      readers = chosen;
    }
    return chosen;
  }

  private Readers choose() {
    Object marker = null;
    ImmutableRoaringBitmap missingRows = null;
    if (metadata.replacesDefault()) {
      NullValueVectorReader vector = stored.getNullValueVector();
      ImmutableRoaringBitmap nulls = vector == null ? null : vector.getNullBitmap();

      if (nulls != null && column.defaultIsRealValue(stored, nulls)) {
        missingRows = nulls;
      } else {
        marker = change.stored().getDefaultNullValue();
      }
    }
    ValueConversion conversion = new ValueConversion(change, column.segmentName(), marker);
    Dictionary dictionary = stored.getDictionary();
    if (dictionary == null
        || !metadata.keepsRowsWhole()
        || (!metadata.keepsValues() && conversion.from() == DataType.BYTES)) {
      return withoutDictionary(conversion, missingRows);
    }
    if (column.keepsDictionary(dictionary, marker)) {
      return withDictionary(dictionary, conversion, missingRows);
    }
    boolean worthKeeping =
        change.widening() == Widening.LONG_TO_DOUBLE
            && !column.isConsuming()
            && !stored.getDataSourceMetadata().isSorted()
            && dictionary.length() <= ConvertedDictionary.MAX_TABLE;
    return (needsDictionary || worthKeeping) && MergedDictionary.converts(dictionary, conversion)
        ? withMergedDictionary(new MergedDictionary(dictionary, conversion, missingRows))
        : withoutDictionary(conversion, missingRows);
  }

  private boolean keepsShape() {
    return change.stored().isSingleValueField() == change.declared().isSingleValueField();
  }

  /**
   * Whether to keep an index that a rebuilt segment would not have. Not if there are nulls: Pinot's
   * count straight from an index includes them, where the rebuilt segment's scan would not.
   */
  private boolean mayOutdoRebuild() {
    return stored.getNullValueVector() == null;
  }

  private Readers withDictionary(
      Dictionary storedDictionary,
      ValueConversion conversion,
      @Nullable ImmutableRoaringBitmap missingRows) {
    Readers chosen = new Readers();
    DictionaryIds ids = DictionaryIds.SAME;
    Dictionary dictionary = storedDictionary;
    if (!metadata.keepsValues()) {
      ConvertedDictionary converted =
          ConvertedDictionary.of(storedDictionary, conversion, missingRows);
      ids = converted.ids();
      dictionary = converted;
    }
    chosen.dictionary = dictionary;
    chosen.keepsIds = ids.areSame() && keepsShape();

    // Pinot expects a sorted index exactly when the metadata says that the column is sorted. That
    // index is the forward index too, and Pinot would find it there.
    InvertedIndexReader<?> inverted = stored.getInvertedIndex();
    boolean sortedIndex = inverted instanceof SortedIndexReader;
    ForwardIndexReader<?> forward = stored.getForwardIndex();
    chosen.forward =
        forward == null || (chosen.keepsIds && (!sortedIndex || metadata.isSorted()))
            ? forward
            : new ConvertedIdReader<>(forward, ids, change.declared().isSingleValueField());
    if (inverted == null || (sortedIndex ? metadata.isSorted() : ids.areSame())) {
      chosen.inverted = inverted;
    } else if (!sortedIndex || mayOutdoRebuild()) {
      chosen.inverted = new ConvertedInvertedIndex(inverted, ids);
    }

    RangeIndexReader<?> range = stored.getRangeIndex();
    if (range != null
        && dictionary.isSorted()
        && (keepsShape() || mayOutdoRebuild() || forward == null)) {
      chosen.range =
          ids.areSame()
              ? range
              : ConvertedRangeIndex.overIds(range, ids, storedDictionary.length());
    }
    return chosen;
  }

  private Readers withMergedDictionary(MergedDictionary merged) {
    Readers chosen = new Readers();
    chosen.dictionary = merged.values();
    ForwardIndexReader<?> forward = stored.getForwardIndex();
    InvertedIndexReader<?> inverted = stored.getInvertedIndex();
    if (forward != null) {
      chosen.forward =
          new ConvertedIdReader<>(forward, merged, change.declared().isSingleValueField());
    }
    if (inverted != null && !(inverted instanceof SortedIndexReader)) {
      chosen.inverted = merged.invert(inverted);
    }
    return chosen;
  }

  private Readers withoutDictionary(
      ValueConversion conversion, @Nullable ImmutableRoaringBitmap missingRows) {
    Readers chosen = new Readers();
    ForwardIndexReader<?> forward = stored.getForwardIndex();
    Dictionary dictionary = stored.getDictionary();
    if (dictionary == null && metadata.keepsValues() && keepsShape()) {
      chosen.forward = forward;
      chosen.range = stored.getRangeIndex();
      return chosen;
    }
    if (forward == null) {
      // Only an inverted index is stored, and it no longer tells the values apart.
      throw conversion.refusal();
    }
    chosen.forward =
        change.declared().isSingleValueField()
            ? new ConvertedValueReader<>(forward, dictionary, conversion, missingRows)
            : new ConvertedListReader<>(forward, dictionary, conversion, missingRows);
    RangeIndexReader<?> range = stored.getRangeIndex();
    if (range != null
        && dictionary == null
        && missingRows == null
        && (keepsShape() || mayOutdoRebuild())) {
      chosen.range = ConvertedRangeIndex.overValues(range, conversion);
    }
    return chosen;
  }

  /** The stored readers belong to the segment, which closes them. */
  @Override
  public void close() {}

  private static final class Readers {
    @Nullable ForwardIndexReader<?> forward;
    @Nullable Dictionary dictionary;
    @Nullable InvertedIndexReader<?> inverted;
    @Nullable RangeIndexReader<?> range;
    boolean keepsIds;
  }
}
