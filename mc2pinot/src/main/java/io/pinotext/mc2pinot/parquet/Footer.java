package io.pinotext.mc2pinot.parquet;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.pinotext.mc2pinot.failure.BackfillException;
import io.pinotext.mc2pinot.input.InputFile;
import io.pinotext.mc2pinot.read.FileBytes;
import io.pinotext.mc2pinot.read.WantedColumn;
import io.pinotext.mc2pinot.read.WantedColumns;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;

/** A Parquet file's schema and row groups, checked against each other and the file's size. */
record Footer(Field root, List<RowGroup> rowGroups) {
  private static final int MAGIC_LENGTH = 4;
  private static final int TRAILER_LENGTH = 8;
  private static final int USUAL_LENGTH = 32 << 10;

  static Footer read(FileBytes bytes) throws IOException {
    long size = bytes.file().size();
    if (size < MAGIC_LENGTH + TRAILER_LENGTH) {
      throw new IOException("it is too short to have a footer");
    }
    int tailLength = (int) Math.min(size, USUAL_LENGTH);
    byte[] tail = bytes.read(size - tailLength, tailLength);
    String magic = new String(tail, tailLength - MAGIC_LENGTH, MAGIC_LENGTH, ISO_8859_1);
    if (magic.equals("PARE")) {
      throw unsupported(bytes.file(), "encryption");
    }
    int length =
        ByteBuffer.wrap(tail).order(ByteOrder.LITTLE_ENDIAN).getInt(tailLength - TRAILER_LENGTH);
    long start = size - TRAILER_LENGTH - length;
    if (!magic.equals("PAR1") || length <= 0 || start < MAGIC_LENGTH) {
      throw new IOException("it does not end in a Parquet footer");
    }
    InputStream encoded =
        length <= tailLength - TRAILER_LENGTH
            ? new ByteArrayInputStream(tail, tailLength - TRAILER_LENGTH - length, length)
            : new ByteArrayInputStream(bytes.read(start, length));
    FileMetaData metadata = Util.readFileMetaData(encoded, length);
    if (metadata.isSetEncryption_algorithm()) {
      throw unsupported(bytes.file(), "encryption");
    }
    Footer footer = new Footer(Field.parse(metadata.getSchema()), metadata.getRow_groups());
    footer.check(metadata.getNum_rows(), start);
    return footer;
  }

  private void check(long statedRows, long dataEnd) throws IOException {
    long rows = 0;
    for (RowGroup group : rowGroups) {
      rows += group.getNum_rows();
      if (group.getNum_rows() < 0 || group.getColumnsSize() != root.leaves().size()) {
        throw new IOException("a row group does not match the schema");
      }
      for (int i = 0; i < group.getColumnsSize() && group.getNum_rows() > 0; i++) {
        ColumnChunk chunk = group.getColumns().get(i);
        ColumnMetaData column = chunk.getMeta_data();
        if (column == null
            || column.getType() != root.leaves().get(i).element().getType()
            || column.getNum_values() < group.getNum_rows()
            || column.getTotal_compressed_size() <= 0
            || start(column) < MAGIC_LENGTH
            || column.getTotal_compressed_size() > dataEnd - start(column)) {
          throw new IOException("a column chunk does not match the schema or the file's size");
        }
      }
    }
    // Some writers leave the total at zero.
    if (statedRows != 0 && statedRows != rows) {
      throw new IOException("its row groups do not add up to its row count");
    }
  }

  /** Where a chunk's first page is. */
  static long start(ColumnMetaData column) {
    long dictionary = column.getDictionary_page_offset();
    long data = column.getData_page_offset();
    return dictionary > 0 && dictionary < data ? dictionary : data;
  }

  static long end(ColumnMetaData column) {
    return start(column) + column.getTotal_compressed_size();
  }

  /** The top-level fields that the table uses. A name that it spells alike beats other cases. */
  Map<WantedColumn, Field> match(WantedColumns wanted, InputFile file) {
    Map<WantedColumn, List<Field>> candidates = new LinkedHashMap<>();
    for (Field field : root.children()) {
      WantedColumn column = wanted.match(field.name());
      if (column != null && !field.leaves().isEmpty()) {
        candidates.computeIfAbsent(column, key -> new ArrayList<>()).add(field);
      }
    }
    Map<WantedColumn, Field> matched = new LinkedHashMap<>();
    for (Map.Entry<WantedColumn, List<Field>> entry : candidates.entrySet()) {
      List<Field> fields = entry.getValue();
      List<Field> best = new ArrayList<>(fields);
      if (fields.size() > 1) {
        best.removeIf(field -> !entry.getKey().names().contains(field.name()));
      }
      if (best.size() != 1) {
        throw WantedColumns.ambiguous(file.toString(), fields.get(0).name(), fields.get(1).name());
      }
      matched.put(entry.getKey(), best.get(0));
    }
    return matched;
  }

  Set<String> columnNames() {
    Set<String> names = new LinkedHashSet<>();
    for (Field field : root.children()) {
      names.add(field.name());
    }
    return names;
  }

  static BackfillException unsupported(InputFile file, String feature) {
    return BackfillException.data(
        "%s uses Parquet %s, which cannot be read.".formatted(file, feature),
        "Export it again with Snappy, Zstandard, gzip or LZ4 and no encryption.");
  }
}
