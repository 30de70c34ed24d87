package io.pinotext.segment.resolution;

import org.apache.pinot.segment.spi.index.reader.Dictionary;
import org.apache.pinot.segment.spi.index.reader.ForwardIndexReader;
import org.apache.pinot.segment.spi.index.reader.ForwardIndexReaderContext;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.buffer.ImmutableRoaringBitmap;

/** A raw forward index in the table's type, over any stored one. */
abstract class ConvertedRawReader<C extends ForwardIndexReaderContext>
    implements ForwardIndexReader<C> {
  final ForwardIndexReader<C> stored;
  final StoredRows<C> storedRows;
  final ValueConversion conversion;

  final @Nullable Dictionary dictionary;

  /** Whether a stored value alone decides the converted one, so that nothing need be boxed. */
  final boolean direct;

  private final @Nullable ImmutableRoaringBitmap missingRows;
  private final DataType type;

  /** Takes {@code missingRows} when the stored default does not tell them from the others. */
  ConvertedRawReader(
      ForwardIndexReader<C> stored,
      @Nullable Dictionary dictionary,
      ValueConversion conversion,
      @Nullable ImmutableRoaringBitmap missingRows) {
    this.stored = stored;
    this.storedRows = new StoredRows<>(stored, dictionary);
    this.conversion = conversion;
    this.missingRows = missingRows;
    this.dictionary = dictionary;
    this.direct = missingRows == null;
    this.type = conversion.change().declared().getDataType().getStoredType();
  }

  final boolean isMissing(int row) {
    return missingRows != null && missingRows.contains(row);
  }

  @Override
  public final boolean isDictionaryEncoded() {
    return false;
  }

  @Override
  public final DataType getStoredType() {
    return type;
  }

  @Override
  public final @Nullable C createContext() {
    return stored.createContext();
  }

  @Override
  public final void close() {}
}
