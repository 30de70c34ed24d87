package io.pinotext.mc2pinot.segment;

import io.pinotext.mc2pinot.columns.Texts;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.pinot.segment.local.io.util.FixedByteValueReaderWriter;
import org.apache.pinot.segment.local.io.util.VarLengthValueWriter;
import org.apache.pinot.segment.spi.creator.ColumnIndexCreationInfo;
import org.apache.pinot.segment.spi.index.FieldIndexConfigs;
import org.apache.pinot.segment.spi.index.StandardIndexes;
import org.apache.pinot.segment.spi.memory.PinotDataBuffer;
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
      long size = (long) order.length * width;
      try (PinotDataBuffer buffer =
              PinotDataBuffer.mapFile(file.toFile(), false, 0, size, ByteOrder.BIG_ENDIAN, null);
          FixedByteValueReaderWriter writer = new FixedByteValueReaderWriter(buffer)) {
        for (int id = 0; id < order.length; id++) {
          writer.writeBytes(id, width, texts.copy(order[id]));
        }
      }
    } else {
      try (VarLengthValueWriter writer = new VarLengthValueWriter(file.toFile(), order.length)) {
        for (int index : order) {
          writer.add(texts.copy(index));
        }
      }
    }
  }
}
