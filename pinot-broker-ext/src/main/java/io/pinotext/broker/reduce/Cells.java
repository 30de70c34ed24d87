package io.pinotext.broker.reduce;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** What stands in for one column of a response. Values are in Pinot's stored form. */
interface Cells {
  /** A single value, or an aggregation's state. */
  @Nullable Object value(int row);

  default long longValue(int row) {
    return (Long) Objects.requireNonNull(value(row));
  }

  default double doubleValue(int row) {
    return (Double) Objects.requireNonNull(value(row));
  }

  /** The values of a multi-value cell. */
  default Object[] elements(int row) {
    return new Object[] {value(row)};
  }

  @Nullable RoaringBitmap nulls();
}
