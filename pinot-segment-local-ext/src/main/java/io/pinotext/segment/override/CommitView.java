package io.pinotext.segment.override;

import io.pinotext.segment.proxy.Proxies;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.pinot.segment.local.segment.index.datasource.MutableDataSource;
import org.apache.pinot.segment.spi.MutableSegment;
import org.apache.pinot.segment.spi.datasource.DataSource;
import org.apache.pinot.segment.spi.datasource.DataSourceMetadata;
import org.apache.pinot.segment.spi.index.StandardIndexes;
import org.apache.pinot.segment.spi.index.mutable.MutableForwardIndex;
import org.apache.pinot.segment.spi.index.reader.Dictionary;
import org.apache.pinot.spi.data.FieldSpec;

/**
 * Shows the commit's statistics a consuming segment as it would be with no override.
 *
 * <p>The commit takes its index configs from the table config, but its statistics from the segment,
 * and gathers other ones for a column with a dictionary: cardinality, sortedness, bounds of
 * multi-value columns. Those end up in the metadata and size the bloom filter.
 */
public final class CommitView {
  private CommitView() {}

  /** The segment with its added dictionaries hidden, or the segment itself if it has none. */
  public static MutableSegment of(MutableSegment segment) {
    Map<Object, DataSource> raw = new HashMap<>();
    for (String column : segment.getPhysicalColumnNames()) {
      DataSource source = segment.getDataSource(column);
      Dictionary dictionary = source.getDictionary();
      if (dictionary != null && AddedDictionaries.contains(dictionary)) {
        raw.put(column, asRaw(source.getDataSourceMetadata(), dictionary));
      }
    }
    if (raw.isEmpty()) {
      return segment;
    }
    return Proxies.of(
        MutableSegment.class,
        (proxy, method, arguments) ->
            method.getReturnType() == DataSource.class && raw.containsKey(arguments[0])
                ? raw.get(arguments[0])
                : Proxies.forward(segment, method, arguments));
  }

  private static DataSource asRaw(DataSourceMetadata column, Dictionary dictionary) {
    // A raw multi-value column tracks no bounds.
    boolean bounded = column.isSingleValue();
    return new MutableDataSource(
        column.getFieldSpec(),
        column.getNumDocs(),
        column.getNumValues(),
        column.getMaxNumValuesPerMVEntry(),
        /* cardinality= */ -1,
        column.getPartitionFunction(),
        column.getPartitions(),
        bounded ? column.getMinValue() : null,
        bounded ? column.getMaxValue() : null,
        Map.of(StandardIndexes.forward(), new ValueLengths(dictionary, column.isSingleValue())),
        /* dictionary= */ null,
        /* nullValueVector= */ null,
        column.getMaxRowLengthInBytes(),
        /* multiColTextIndexReader= */ null);
  }

  /** All that statistics read of a raw forward index. The rows come from the real segment. */
  private static final class ValueLengths implements MutableForwardIndex {
    private final FieldSpec.DataType type;
    private final boolean singleValue;
    private final IntSummaryStatistics lengths;

    ValueLengths(Dictionary dictionary, boolean singleValue) {
      this.type = dictionary.getValueType();
      this.singleValue = singleValue;
      this.lengths =
          (type.isFixedWidth()
                  ? IntStream.of(type.size())
                  : IntStream.range(0, dictionary.length())
                      .map(id -> dictionary.getBytesValue(id).length))
              .summaryStatistics();
    }

    @Override
    public int getLengthOfShortestElement() {
      return lengths.getMin();
    }

    @Override
    public int getLengthOfLongestElement() {
      return lengths.getMax();
    }

    @Override
    public boolean isDictionaryEncoded() {
      return false;
    }

    @Override
    public boolean isSingleValue() {
      return singleValue;
    }

    @Override
    public FieldSpec.DataType getStoredType() {
      return type;
    }

    @Override
    public void close() {}
  }
}
