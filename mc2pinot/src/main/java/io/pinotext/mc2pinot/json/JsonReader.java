package io.pinotext.mc2pinot.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.google.common.io.CountingInputStream;
import io.pinotext.mc2pinot.failure.BackfillException;
import io.pinotext.mc2pinot.read.BatchReader;
import io.pinotext.mc2pinot.read.FileBytes;
import io.pinotext.mc2pinot.read.Slice;
import io.pinotext.mc2pinot.read.SourceBatch;
import io.pinotext.mc2pinot.read.SourceColumn;
import io.pinotext.mc2pinot.read.UnreadableFile;
import io.pinotext.mc2pinot.read.WantedColumn;
import io.pinotext.mc2pinot.read.WantedColumns;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a slice of a JSON Lines file. A row's number is its line's. */
public final class JsonReader implements BatchReader {
  private static final long BATCH_BYTES = 8 << 20;
  private static final int MOST_UNUSED_KEYS = 2000;

  /** A column, and which key of which row last gave it a value. */
  private static final class Target {
    final JsonColumn column;
    long row = -1;
    String key = "";

    Target(WantedColumn wanted) {
      column = new JsonColumn(wanted);
    }
  }

  /** A key, and the one that followed it last time, as most rows list their keys alike. */
  private static final class Key {
    final String name;
    final @Nullable Target target;
    @Nullable Key next;

    Key(String name, @Nullable Target target) {
      this.name = name;
      this.target = target;
    }
  }

  private final FileBytes bytes;
  private final WantedColumns wanted;
  private final int mostRows;
  private final long start;
  private final long length;
  private final CountingInputStream raw;
  private final CountingInputStream plain;
  private final JsonParser parser;
  private final Map<String, Key> keys = new HashMap<>();
  private final Map<WantedColumn, Target> targets = new HashMap<>();
  private final Key rowStart = new Key("", null);
  private long rowsRead;

  public JsonReader(FileBytes bytes, Slice slice, WantedColumns wanted, int mostRows)
      throws IOException {
    this.bytes = bytes;
    this.wanted = wanted;
    this.mostRows = mostRows;
    start = JsonInput.lineStart(bytes, slice.from());
    length = JsonInput.lineStart(bytes, slice.to()) - start;
    raw = new CountingInputStream(bytes.stream(start, start + length));
    plain = new CountingInputStream(JsonInput.plain(raw));
    parser = JsonInput.parser(plain);
  }

  @Override
  public @Nullable SourceBatch next() throws IOException {
    IntArrayList lines = new IntArrayList();
    long enough = plain.getCount() + BATCH_BYTES;
    try {
      while (lines.size() < mostRows && plain.getCount() < enough && parser.nextToken() != null) {
        lines.add(parser.currentTokenLocation().getLineNr());
        readRow(lines.size() - 1);
      }
    } catch (JsonProcessingException e) {
      throw UnreadableFile.of(here(), "JSON Lines", new IOException(e.getOriginalMessage(), e));
    }
    if (lines.isEmpty()) {
      return null;
    }
    Map<String, SourceColumn> columns = new HashMap<>();
    for (Target target : targets.values()) {
      if (target.row >= rowsRead - lines.size()) {
        SourceColumn column = target.column.finish(lines.size());
        for (String name : target.column.names()) {
          columns.put(name, column);
        }
      }
    }
    return new SourceBatch(lines.size(), columns, row -> place(lines.getInt(row)));
  }

  private void readRow(int row) throws IOException {
    if (parser.currentToken() != JsonToken.START_OBJECT) {
      throw BackfillException.data(
          here() + " is not a JSON object.",
          "Write one object on each line, with no array around them, or check --format.");
    }
    Key key = rowStart;
    for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
      Key next = key.next;
      if (next == null || !next.name.equals(name)) {
        next = lookUp(name);
        key.next = next;
      }
      key = next;
      Target target = key.target;
      if (target != null && (target.row != rowsRead || beatsEarlierKey(target, name))) {
        target.row = rowsRead;
        target.key = name;
        target.column.read(parser, row);
      } else {
        parser.nextToken();
        parser.skipChildren();
      }
    }
    rowsRead++;
  }

  /** Of two keys in a row that differ in case, the one that the table spells alike wins. */
  private boolean beatsEarlierKey(Target target, String name) {
    boolean exact = target.column.names().contains(name);
    if (exact == target.column.names().contains(target.key)) {
      throw WantedColumns.ambiguous(here(), target.key, name);
    }
    target.column.box();
    return exact;
  }

  private Key lookUp(String name) {
    Key key = keys.get(name);
    if (key == null) {
      WantedColumn column = wanted.match(name);
      key = new Key(name, column == null ? null : targets.computeIfAbsent(column, Target::new));
      if (column != null || keys.size() < targets.size() + MOST_UNUSED_KEYS) {
        keys.put(name, key);
      }
    }
    return key;
  }

  private String here() {
    return place(parser.currentLocation().getLineNr());
  }

  private String place(int line) {
    try {
      return bytes.file() + ", row " + (JsonInput.linesBefore(bytes, start) + line);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public double fractionRead() {
    return length == 0 ? 1 : (double) raw.getCount() / length;
  }

  @Override
  public Set<String> columnNames() {
    return keys.keySet();
  }

  @Override
  public void close() throws IOException {
    parser.close();
  }
}
