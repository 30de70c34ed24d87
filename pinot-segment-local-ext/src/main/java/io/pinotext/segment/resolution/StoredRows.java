package io.pinotext.segment.resolution;

import org.apache.commons.lang3.ArrayUtils;
import org.apache.pinot.segment.spi.index.reader.Dictionary;
import org.apache.pinot.segment.spi.index.reader.ForwardIndexReader;
import org.apache.pinot.segment.spi.index.reader.ForwardIndexReaderContext;
import org.jspecify.annotations.Nullable;

/** A column's stored values, boxed, whether it is raw or has a dictionary. */
final class StoredRows<C extends ForwardIndexReaderContext> {
  private final ForwardIndexReader<C> forward;
  private final @Nullable Dictionary dictionary;

  StoredRows(ForwardIndexReader<C> forward, @Nullable Dictionary dictionary) {
    this.forward = forward;
    this.dictionary = dictionary;
  }

  /** The value of a row of a single-value column. */
  Object value(int row, C context) {
    if (dictionary != null) {
      return dictionary.get(forward.getDictId(row, context));
    }
    switch (forward.getStoredType()) {
      case INT:
        return forward.getInt(row, context);
      case LONG:
        return forward.getLong(row, context);
      case FLOAT:
        return forward.getFloat(row, context);
      case DOUBLE:
        return forward.getDouble(row, context);
      case BIG_DECIMAL:
        return forward.getBigDecimal(row, context);
      case STRING:
        return forward.getString(row, context);
      default:
        return forward.getBytes(row, context);
    }
  }

  /** The values of a row of any column, in a new array. */
  Object[] list(int row, C context) {
    if (forward.isSingleValue()) {
      return new Object[] {value(row, context)};
    }
    if (dictionary != null) {
      int[] ids = forward.getDictIdMV(row, context);
      Object[] values = new Object[ids.length];
      for (int i = 0; i < ids.length; i++) {
        values[i] = dictionary.get(ids[i]);
      }
      return values;
    }
    switch (forward.getStoredType()) {
      case INT:
        return ArrayUtils.toObject(forward.getIntMV(row, context));
      case LONG:
        return ArrayUtils.toObject(forward.getLongMV(row, context));
      case FLOAT:
        return ArrayUtils.toObject(forward.getFloatMV(row, context));
      case DOUBLE:
        return ArrayUtils.toObject(forward.getDoubleMV(row, context));
      case STRING:
        return forward.getStringMV(row, context);
      default:
        return forward.getBytesMV(row, context);
    }
  }
}
