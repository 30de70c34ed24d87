package io.pinotext.segment.resolution;

import java.util.function.Supplier;
import org.apache.pinot.segment.local.realtime.impl.invertedindex.NativeMutableTextIndex;
import org.apache.pinot.spi.data.FieldSpec;
import org.roaringbitmap.buffer.MutableRoaringBitmap;

/**
 * The native text index of a column of defaults. TEXT_CONTAINS takes none but Pinot's own class.
 */
final class NativeDefaultText extends NativeMutableTextIndex {
  private final Supplier<MutableRoaringBitmap> allRows;

  NativeDefaultText(FieldSpec column, Supplier<MutableRoaringBitmap> allRows) {
    super(column.getName());
    this.allRows = allRows;
    add(column.getDefaultNullValueString());
  }

  @Override
  public MutableRoaringBitmap getDocIds(String search) {
    MutableRoaringBitmap matches = super.getDocIds(search);
    return matches.isEmpty() ? matches : allRows.get();
  }
}
