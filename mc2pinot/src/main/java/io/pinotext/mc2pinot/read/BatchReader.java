package io.pinotext.mc2pinot.read;

import java.io.Closeable;
import java.io.IOException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a {@link Slice} of a file. */
public interface BatchReader extends Closeable {
  /** The next rows, at least one, or null at the end. */
  @Nullable SourceBatch next() throws IOException;

  /** How much of the slice has been read, from 0 to 1. */
  double fractionRead();

  /** The file's column names, as far as they have been seen. */
  Set<String> columnNames();
}
