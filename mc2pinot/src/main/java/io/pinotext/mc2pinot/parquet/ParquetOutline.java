package io.pinotext.mc2pinot.parquet;

import io.pinotext.mc2pinot.input.InputFile;
import io.pinotext.mc2pinot.read.FileBytes;
import io.pinotext.mc2pinot.read.FileOutline;
import io.pinotext.mc2pinot.read.Footprint;
import io.pinotext.mc2pinot.read.Slice;
import io.pinotext.mc2pinot.read.WantedColumn;
import io.pinotext.mc2pinot.read.WantedColumns;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;

/** Outlines a Parquet file from its footer. */
public final class ParquetOutline {
  private ParquetOutline() {}

  /**
   * @param hasDictionary says whether a column gets a dictionary in the segment
   */
  public static FileOutline of(
      FileBytes bytes, WantedColumns wanted, Predicate<String> hasDictionary) throws IOException {
    InputFile file = bytes.file();
    Footer footer = Footer.read(bytes);
    Map<WantedColumn, Field> fields = footer.match(wanted, file);
    List<Slice> parts = new ArrayList<>();
    Footprint footprint = Footprint.NONE;
    for (RowGroup group : footer.rowGroups()) {
      long rows = group.getNum_rows();
      if (rows == 0) {
        continue;
      }
      long firstByte = file.size() - 1;
      long endByte = 0;
      long stored = rows;
      long working = 0;
      for (Map.Entry<WantedColumn, Field> entry : fields.entrySet()) {
        long entries = 0;
        long valueBytes = 0;
        for (Field leaf : entry.getValue().leaves()) {
          ColumnMetaData chunk = group.getColumns().get(leaf.firstLeaf()).getMeta_data();
          if (!PageCodecs.supports(chunk.getCodec())) {
            throw Footer.unsupported(file, chunk.getCodec() + " compression");
          }
          firstByte = Math.min(firstByte, Footer.start(chunk));
          endByte = Math.max(endByte, Footer.end(chunk));
          entries = Math.max(entries, chunk.getNum_values());
          valueBytes += Math.max(0, chunk.getTotal_uncompressed_size());
        }
        boolean dictionary = entry.getKey().names().stream().anyMatch(hasDictionary);
        // A raw column holds in full what Parquet's dictionary holds once.
        stored += dictionary ? valueBytes : Math.max(valueBytes, Long.BYTES * entries);
        working = Math.max(working, Footprint.workingBytes(entries, valueBytes, dictionary));
      }
      long from = footprint.rows();
      parts.add(new Slice(file, from, from + rows, firstByte, Math.max(endByte, firstByte + 1)));
      footprint = footprint.plus(new Footprint(rows, stored, working));
    }
    return new FileOutline(file, parts, true, false, footer.columnNames(), footprint);
  }
}
