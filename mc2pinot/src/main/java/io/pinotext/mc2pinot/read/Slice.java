package io.pinotext.mc2pinot.read;

import io.pinotext.mc2pinot.input.InputFile;
import java.io.Serializable;

/**
 * A part of a file, from one position up to another. Positions are rows in Parquet. In JSON they
 * are bytes, and a line belongs to the slice in which it starts.
 *
 * @param firstByte with {@code endByte}, the bytes that are worth downloading ahead
 */
public record Slice(InputFile file, long from, long to, long firstByte, long endByte)
    implements Serializable {
  public long length() {
    return to - from;
  }
}
