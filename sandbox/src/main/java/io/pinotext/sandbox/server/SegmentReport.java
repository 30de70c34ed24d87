package io.pinotext.sandbox.server;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.pinot.common.restlet.resources.SegmentConsumerInfo;
import org.apache.pinot.common.restlet.resources.SegmentSizeInfo;
import org.apache.pinot.core.data.manager.realtime.RealtimeSegmentDataManager;
import org.apache.pinot.segment.local.data.manager.SegmentDataManager;
import org.apache.pinot.segment.spi.ImmutableSegment;
import org.apache.pinot.segment.spi.IndexSegment;
import org.apache.pinot.segment.spi.datasource.DataSource;

/** Describes a loaded segment in the JSON of Pinot's server admin API. */
final class SegmentReport {
  private static final Map<String, Function<DataSource, Object>> INDEXES =
      Map.of(
          "dictionary", DataSource::getDictionary,
          "forward-index", DataSource::getForwardIndex,
          "inverted-index", DataSource::getInvertedIndex,
          "range-index", DataSource::getRangeIndex,
          "bloom-filter", DataSource::getBloomFilter,
          "null-value-vector-reader", DataSource::getNullValueVector,
          "json-index", DataSource::getJsonIndex,
          "text-index", DataSource::getTextIndex,
          "fst-index", DataSource::getFSTIndex,
          "h3-index", DataSource::getH3Index);

  private SegmentReport() {}

  static ObjectNode metadata(SegmentDataManager manager, List<String> requested) {
    IndexSegment segment = manager.getSegment();
    List<String> columns =
        segment.getPhysicalColumnNames().stream()
            .filter(column -> requested.contains("*") || requested.contains(column))
            .toList();
    ObjectNode json = (ObjectNode) segment.getSegmentMetadata().toJson(Set.copyOf(columns));
    ObjectNode byColumn = json.putObject("indexes");
    for (String column : columns) {
      DataSource source = segment.getDataSource(column);
      ObjectNode present = byColumn.putObject(column);
      INDEXES.forEach(
          (name, index) -> present.put(name, index.apply(source) != null ? "YES" : "NO"));
    }
    return json;
  }

  static Optional<SegmentSizeInfo> size(SegmentDataManager manager) {
    return manager.getSegment() instanceof ImmutableSegment segment
        ? Optional.of(new SegmentSizeInfo(segment.getSegmentName(), segment.getSegmentSizeBytes()))
        : Optional.empty();
  }

  /** The offsets of a consuming segment, without the lag. */
  static Optional<SegmentConsumerInfo> consumption(SegmentDataManager manager) {
    if (!(manager instanceof RealtimeSegmentDataManager consumer)) {
      return Optional.empty();
    }
    Map<String, String> offsets = consumer.getPartitionToCurrentOffset();
    return Optional.of(
        new SegmentConsumerInfo(
            consumer.getSegmentName(),
            consumer.getConsumerState().name(),
            consumer.getLastConsumedTimestamp(),
            offsets,
            new SegmentConsumerInfo.PartitionOffsetInfo(offsets, Map.of(), Map.of(), Map.of())));
  }
}
