package io.pinotext.mc2pinot.parquet;

import io.pinotext.mc2pinot.columns.Values;

/** Decodes the values of one page that do not come from a dictionary. */
@FunctionalInterface
interface ValueDecoder {
  /** Appends the next {@code count} values. */
  void read(Values target, int count);
}
