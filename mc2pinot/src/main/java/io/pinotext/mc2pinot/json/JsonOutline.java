package io.pinotext.mc2pinot.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.google.common.io.CountingInputStream;
import io.pinotext.mc2pinot.input.InputFile;
import io.pinotext.mc2pinot.read.FileBytes;
import io.pinotext.mc2pinot.read.FileOutline;
import io.pinotext.mc2pinot.read.Footprint;
import io.pinotext.mc2pinot.read.Slice;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/** Outlines a JSON Lines file by estimate, from its first rows. */
public final class JsonOutline {
  private static final int SAMPLE_LENGTH = 16 << 10;

  /** Keys, quotes and digits make text about this many times the size of a segment. */
  private static final int TEXT_OVERHEAD = 3;

  private long rows;
  private long length;
  private long longestValues;
  private boolean rowsSpanLines;

  private JsonOutline() {}

  public static FileOutline of(FileBytes bytes) throws IOException {
    InputFile file = bytes.file();
    byte[] sample = bytes.read(0, (int) Math.min(file.size(), SAMPLE_LENGTH));
    boolean gzip = JsonInput.isGzip(sample);
    boolean utf16 = sample.length > 3 && (sample[0] == 0 || sample[2] == 0 || sample[3] == 0);
    JsonOutline outline = new JsonOutline();
    long plainLength = Math.max(sample.length, outline.measure(sample));
    double textBytes = (double) file.size() * plainLength / sample.length;
    boolean measured = outline.rows > 0 && outline.length > 0;
    double rows = textBytes / (measured ? (double) outline.length / outline.rows : plainLength);
    double longest = textBytes * (measured ? (double) outline.longestValues / outline.length : 1);
    Footprint footprint =
        new Footprint(
            (long) Math.ceil(rows),
            (long) Math.ceil(textBytes / TEXT_OVERHEAD),
            Footprint.workingBytes((long) rows, (long) longest, true));
    List<Slice> whole = List.of(new Slice(file, 0, file.size(), 0, file.size()));
    boolean splittable = !gzip && !utf16 && !outline.rowsSpanLines;
    return new FileOutline(file, whole, splittable, true, null, footprint);
  }

  /** Returns how long the sample is once it is unzipped. */
  private long measure(byte[] sample) {
    CountingInputStream plain = new CountingInputStream(InputStream.nullInputStream());
    try {
      plain = new CountingInputStream(JsonInput.plain(new ByteArrayInputStream(sample)));
      try (JsonParser parser = JsonInput.parser(plain)) {
        while (parser.nextToken() == JsonToken.START_OBJECT) {
          measureRow(parser);
        }
      }
      return plain.getCount();
    } catch (IOException endOfSample) {
      // A sample ends anywhere. If the file itself is bad, reading it will say where.
      return plain.getCount();
    }
  }

  private void measureRow(JsonParser parser) throws IOException {
    int line = parser.currentTokenLocation().getLineNr();
    long longest = 0;
    while (parser.nextFieldName() != null) {
      parser.nextToken();
      long start = parser.currentTokenLocation().getByteOffset();
      parser.skipChildren().finishToken();
      longest = Math.max(longest, parser.currentLocation().getByteOffset() - start);
      rowsSpanLines |= parser.currentTokenLocation().getLineNr() != line;
    }
    rows++;
    longestValues += longest;
    length = parser.currentLocation().getByteOffset();
  }
}
