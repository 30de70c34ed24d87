package io.pinotext.mc2pinot.segment;

import io.pinotext.mc2pinot.columns.Texts;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.pinot.segment.local.io.util.FixedByteValueReaderWriter;
import org.apache.pinot.segment.local.io.util.VarLengthValueWriter;
import org.apache.pinot.segment.spi.creator.ColumnIndexCreationInfo;
import org.apache.pinot.segment.spi.index.FieldIndexConfigs;
import org.apache.pinot.segment.spi.index.StandardIndexes;
import org.apache.pinot.segment.spi.memory.PinotByteBuffer;
import org.apache.pinot.spi.data.FieldSpec.DataType;

/**
 * A STRING dictionary that is written from bytes, by Pinot's value writers.
 *
 * <p>Pinot's creator wants a String for each value, and fills a hash map that only its row builder
 * reads. So it is given the longest value alone, from which it settles the dictionary's format and
 * width, and its file is then written again with all values.
 */
final class TextDictionary extends ColumnIndexCreationInfo {
  private static final long serialVersionUID = 1L;
  private static final int CHUNK_BYTES = 64 << 10;

  private final String longest;

  TextDictionary(ColumnIndexCreationInfo usual, Texts texts) {
    super(
        usual.getColumnStatistics(),
        true,
        usual.isUseVarLengthDictionary(),
        false,
        usual.getDefaultNullValue());
    int index = 0;
    while (texts.length(index) < usual.getLengthOfLongestEntry()) {
      index++;
    }
    longest = texts.string(index);
  }

  /** FST indexes are built from the dictionary's values. */
  static boolean suits(DataType storedType, FieldIndexConfigs indexes, int cardinality) {
    return storedType == DataType.STRING
        && cardinality > 1
        && indexes.getConfig(StandardIndexes.fst()).isDisabled()
        && indexes.getConfig(StandardIndexes.ifst()).isDisabled();
  }

  @Override
  public Object getSortedUniqueElementsArray() {
    return new String[] {longest};
  }

  /** Replaces the file of one value that Pinot's creator has left. */
  void write(Path file, Texts texts, int[] order) throws IOException {
    int width = getLengthOfLongestEntry();
    boolean fixedWidth = Files.size(file) == width;
    Files.delete(file);
    if (fixedWidth) {
      writeFixedWidth(file, texts, order, width);
    } else {
      try (VarLengthValueWriter writer = new VarLengthValueWriter(file.toFile(), order.length)) {
        for (int index : order) {
          writer.add(texts.copy(index));
        }
      }
    }
  }

  /** A chunk at a time, since a mapped file would cost a page fault for every few values. */
  private static void writeFixedWidth(Path file, Texts texts, int[] order, int width)
      throws IOException {
    int perChunk = CHUNK_BYTES / width + 1;
    byte[] chunk = new byte[perChunk * width];
    try (OutputStream out = Files.newOutputStream(file);
        FixedByteValueReaderWriter writer =
            new FixedByteValueReaderWriter(PinotByteBuffer.wrap(ByteBuffer.wrap(chunk)))) {
      for (int from = 0; from < order.length; from += perChunk) {
        int count = Math.min(perChunk, order.length - from);
        for (int i = 0; i < count; i++) {
          writer.writeBytes(i, width, texts.copy(order[from + i]));
        }
        out.write(chunk, 0, count * width);
      }
    }
  }
}
