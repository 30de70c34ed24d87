package io.pinotext.mc2pinot.segment;

import static java.util.Objects.requireNonNull;

import io.pinotext.mc2pinot.columns.EncodedColumn;
import io.pinotext.mc2pinot.columns.Texts;
import io.pinotext.mc2pinot.columns.ValueOrder;
import io.pinotext.mc2pinot.table.Table;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.TreeMap;
import org.apache.pinot.segment.local.segment.creator.impl.ColumnIndexCreators;
import org.apache.pinot.segment.local.segment.creator.impl.SegmentColumnarIndexCreator;
import org.apache.pinot.segment.local.segment.creator.impl.stats.AbstractColumnStatisticsCollector;
import org.apache.pinot.segment.local.segment.creator.impl.stats.StatsCollectorUtil;
import org.apache.pinot.segment.local.segment.index.dictionary.DictionaryIndexType;
import org.apache.pinot.segment.spi.V1Constants;
import org.apache.pinot.segment.spi.creator.ColumnIndexCreationInfo;
import org.apache.pinot.segment.spi.creator.ColumnStatistics;
import org.apache.pinot.segment.spi.creator.StatsCollectorConfig;
import org.apache.pinot.segment.spi.creator.name.FixedSegmentNameGenerator;
import org.apache.pinot.segment.spi.index.IndexCreator;
import org.apache.pinot.segment.spi.index.StandardIndexes;
import org.apache.pinot.segment.spi.index.creator.SegmentIndexCreationInfo;
import org.apache.pinot.spi.config.table.FieldConfig.CompressionCodec;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.utils.ByteArray;
import org.roaringbitmap.BitSetUtil;
import org.roaringbitmap.RoaringBitmap;

/**
 * Pinot's segment creator, made to open, fill and close one column's indexes at a time. Which
 * indexes a column gets, their formats and the segment's metadata all remain Pinot's business.
 */
final class ColumnWiseCreator extends SegmentColumnarIndexCreator {
  private final Table table;
  private final Path directory;

  ColumnWiseCreator(Table table, Path directory) {
    this.table = table;
    this.directory = directory;
  }

  void start(String name, int rows) throws Exception {
    table.generatorConfig().setSegmentName(name);
    table.generatorConfig().setSegmentNameGenerator(new FixedSegmentNameGenerator(name));
    SegmentIndexCreationInfo info = new SegmentIndexCreationInfo();
    info.setTotalDocs(rows);
    // With no statistics yet, this opens no index.
    init(
        table.generatorConfig(),
        info,
        new TreeMap<>(),
        table.schema(),
        directory.toFile(),
        null,
        null);
  }

  void write(FieldSpec field, EncodedColumn column) throws Exception {
    String name = field.getName();
    DataType type = field.getDataType().getStoredType();
    int[] order =
        table.hasDictionary(name) ? new ValueOrder(type, column.distinct()).sorted() : null;
    boolean fromBytes =
        order != null
            && !needsPinotsCollector(field)
            && TextDictionary.suits(type, table.indexes(name), order.length);
    ColumnStatistics statistics =
        needsPinotsCollector(field)
            ? collect(field, column)
            : new ColumnFacts(field, table, column, order, !fromBytes);
    ColumnIndexCreationInfo info = creationInfo(field, statistics);
    TextDictionary dictionary =
        fromBytes ? new TextDictionary(info, (Texts) column.distinct()) : null;
    _indexCreationInfoMap.put(name, dictionary == null ? info : dictionary);
    ColumnIndexCreators creators = createColIndexCreators(name, null);
    if (statistics instanceof ColumnFacts facts) {
      facts.forgetValues();
    }
    try (creators) {
      boolean encoded = creators.isDictionaryEncoded();
      if (encoded && dictionary != null) {
        Path file = directory.resolve(name + V1Constants.Dict.FILE_EXTENSION);
        dictionary.write(file, (Texts) column.distinct(), requireNonNull(order));
      }
      IndexFeed feed =
          new IndexFeed(type, column, encoded ? ValueOrder.ranks(requireNonNull(order)) : null);
      for (IndexCreator creator : creators.getIndexCreators()) {
        feed.feed(creator);
      }
      if (creators.getNullValueVectorCreator() != null && !column.nulls().isEmpty()) {
        writeNulls(name, column.nulls());
      }
      creators.seal();
    }
    // The metadata asks for the dictionary's element size, and for nothing else of the creators.
    ColumnIndexCreators remains =
        new ColumnIndexCreators(name, field, creators.getDictionaryCreator(), List.of(), null);
    _colIndexes.put(name, remains);
  }

  /**
   * A null vector is a serialized bitmap and nothing more. Pinot's creator would write the same
   * bytes with a system call for every few, which in a sparse table takes longer than all else.
   */
  private void writeNulls(String column, BitSet nulls) throws IOException {
    RoaringBitmap bitmap = BitSetUtil.bitmapOf(nulls);
    bitmap.runOptimize();
    ByteBuffer bytes = ByteBuffer.allocate(bitmap.serializedSizeInBytes());
    bitmap.serialize(bytes);
    Files.write(
        directory.resolve(column + V1Constants.Indexes.NULLVALUE_VECTOR_FILE_EXTENSION),
        bytes.array());
  }

  /** Maps and CLP-compressed logs have statistics about the insides of their values. */
  private boolean needsPinotsCollector(FieldSpec field) {
    CompressionCodec codec =
        table.indexes(field.getName()).getConfig(StandardIndexes.forward()).getCompressionCodec();
    return field.getDataType() == DataType.MAP || (codec != null && codec.name().startsWith("CLP"));
  }

  private ColumnStatistics collect(FieldSpec field, EncodedColumn column) {
    StatsCollectorConfig config =
        new StatsCollectorConfig(
            table.config(), table.schema(), table.generatorConfig().getSegmentPartitionConfig());
    AbstractColumnStatisticsCollector collector =
        StatsCollectorUtil.createStatsCollector(
            field.getName(), field, table.indexes(field.getName()), config);
    IndexFeed rows = new IndexFeed(field.getDataType().getStoredType(), column, null);
    for (int row = 0; row < column.rows(); row++) {
      collector.collect(rows.row(row));
    }
    collector.seal();
    return collector;
  }

  private ColumnIndexCreationInfo creationInfo(FieldSpec field, ColumnStatistics statistics) {
    boolean variableLength =
        table
                .indexes(field.getName())
                .getConfig(StandardIndexes.dictionary())
                .isUseVarLengthDictionary()
            || DictionaryIndexType.optimizeTypeShouldUseVarLengthDictionary(
                field.getDataType().getStoredType(), statistics);
    Object nullValue = field.getDefaultNullValue();
    return new ColumnIndexCreationInfo(
        statistics,
        table.hasDictionary(field.getName()),
        variableLength,
        false,
        nullValue instanceof byte[] bytes ? new ByteArray(bytes) : nullValue);
  }
}
