package io.pinotext.segment.resolution;

import io.pinotext.segment.proxy.Proxies;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.pinot.segment.spi.IndexSegment;
import org.apache.pinot.segment.spi.index.startree.StarTreeV2;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.Schema;
import org.jspecify.annotations.Nullable;

/** A segment as its table declares it, for the few callers in Pinot that pass no schema. */
public final class SegmentView {
  private SegmentView() {}

  /** The view must not reach upsert, which knows segments by their identity. */
  public static IndexSegment of(
      IndexSegment segment, Schema schema, @Nullable List<StarTreeV2> starTrees) {
    return Proxies.of(
        IndexSegment.class,
        (proxy, method, arguments) -> {
          switch (method.getName()) {
            case "getColumnNames":
              return schema.getColumnNames();
            case "getPhysicalColumnNames":
              return schema.getAllFieldSpecs().stream()
                  .filter(TableSchema::isStored)
                  .map(FieldSpec::getName)
                  .collect(Collectors.toSet());
            case "getStarTrees":
              return starTrees;
            case "getDataSource":
              Object column = Segments.resolve(segment, (String) arguments[0], schema);
              return column != null ? column : Proxies.forward(segment, method, arguments);
            default:
              return Proxies.forward(segment, method, arguments);
          }
        });
  }
}
