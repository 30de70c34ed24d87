package io.pinotext.broker.reduce;

import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.utils.ByteArray;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** A column that a response lacks: the table's default in every row. */
final class DefaultCells implements Cells {
  private final Object value;
  private final int nullRows;

  DefaultCells(FieldSpec column, int rows, boolean keepsNulls) {
    Object declared = column.getDefaultNullValue();
    value = declared instanceof byte[] ? new ByteArray((byte[]) declared) : declared;
    nullRows = keepsNulls ? rows : 0;
  }

  @Override
  public Object value(int row) {
    return value;
  }

  @Override
  public @Nullable RoaringBitmap nulls() {
    return nullRows == 0 ? null : RoaringBitmap.bitmapOfRange(0, nullRows);
  }
}
