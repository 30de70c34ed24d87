package io.pinotext.segment.resolution;

import org.apache.pinot.segment.spi.index.reader.ForwardIndexReader;
import org.apache.pinot.segment.spi.index.reader.ForwardIndexReaderContext;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.jspecify.annotations.Nullable;

/** A forward index of dictionary ids, renumbered, and single- or multi-value as the table says. */
final class ConvertedIdReader<C extends ForwardIndexReaderContext>
    implements ForwardIndexReader<C> {
  private final ForwardIndexReader<C> stored;
  private final boolean storedSingle;
  private final Renumbering ids;
  private final boolean single;

  /** A multi-value column is read as a single-value one only if each row holds one value. */
  ConvertedIdReader(ForwardIndexReader<C> stored, Renumbering ids, boolean single) {
    this.stored = stored;
    this.storedSingle = stored.isSingleValue();
    this.ids = ids;
    this.single = single;
  }

  @Override
  public boolean isDictionaryEncoded() {
    return true;
  }

  @Override
  public boolean isSingleValue() {
    return single;
  }

  @Override
  public DataType getStoredType() {
    return DataType.INT;
  }

  @Override
  public @Nullable C createContext() {
    return stored.createContext();
  }

  @Override
  public int getDictId(int row, C context) {
    return ids.toConverted(
        storedSingle ? stored.getDictId(row, context) : stored.getDictIdMV(row, context)[0], row);
  }

  @Override
  public void readDictIds(int[] rows, int length, int[] buffer, C context) {
    if (storedSingle) {
      stored.readDictIds(rows, length, buffer, context);
      ids.toConverted(buffer, rows, length);
    } else {
      for (int i = 0; i < length; i++) {
        buffer[i] = getDictId(rows[i], context);
      }
    }
  }

  @Override
  public int getDictIdMV(int row, int[] buffer, C context) {
    if (storedSingle) {
      buffer[0] = getDictId(row, context);
      return 1;
    }
    int length = stored.getDictIdMV(row, buffer, context);
    renumber(buffer, length, row);
    return length;
  }

  @Override
  public int[] getDictIdMV(int row, C context) {
    if (storedSingle) {
      return new int[] {getDictId(row, context)};
    }
    int[] list = stored.getDictIdMV(row, context);
    renumber(list, list.length, row);
    return list;
  }

  @Override
  public int getNumValuesMV(int row, C context) {
    return storedSingle ? 1 : stored.getNumValuesMV(row, context);
  }

  private void renumber(int[] buffer, int length, int row) {
    for (int i = 0; i < length; i++) {
      buffer[i] = ids.toConverted(buffer[i], row);
    }
  }

  @Override
  public void close() {}
}
