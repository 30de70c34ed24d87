package io.pinotext.mc2pinot.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.pinotext.mc2pinot.read.FileBytes;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.input.BOMInputStream;

/** How the bytes of a JSON Lines file are opened. */
final class JsonInput {
  private static final int BUFFER = 128 << 10;
  private static final int SCAN_STEP = 16 << 10;
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
          .build();

  private JsonInput() {}

  static boolean isGzip(byte[] head) {
    return GzipCompressorInputStream.matches(head, head.length);
  }

  /** Unlike the JDK's, this gzip reader fails on a damaged later member instead of stopping. */
  static InputStream plain(InputStream raw) throws IOException {
    InputStream in = new BufferedInputStream(raw, BUFFER);
    if (isGzip(peek(in, 2))) {
      in =
          new BufferedInputStream(
              GzipCompressorInputStream.builder()
                  .setInputStream(in)
                  .setDecompressConcatenated(true)
                  .get());
    }
    return BOMInputStream.builder().setInputStream(in).get();
  }

  private static byte[] peek(InputStream in, int length) throws IOException {
    in.mark(length);
    byte[] head = in.readNBytes(length);
    in.reset();
    return head;
  }

  static JsonParser parser(InputStream plain) throws IOException {
    return FACTORY.createParser(plain);
  }

  /** Where the first line at or after a position starts. */
  static long lineStart(FileBytes bytes, long position) throws IOException {
    long size = bytes.file().size();
    if (position == 0 || position >= size) {
      return Math.min(position, size);
    }
    for (long from = position - 1; from < size; from += SCAN_STEP) {
      byte[] step = bytes.read(from, (int) Math.min(SCAN_STEP, size - from));
      for (int i = 0; i < step.length; i++) {
        if (step[i] == '\n') {
          return from + i + 1;
        }
      }
    }
    return size;
  }

  /** Reads all that comes before a position, so this is for error messages only. */
  static long linesBefore(FileBytes bytes, long position) throws IOException {
    long lines = 0;
    int stepLength = 8 << 20;
    for (long from = 0; from < position; from += stepLength) {
      for (byte next : bytes.read(from, (int) Math.min(stepLength, position - from))) {
        lines += next == '\n' ? 1 : 0;
      }
    }
    return lines;
  }
}
