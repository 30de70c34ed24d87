package io.pinotext.segment.resolution;

import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.pinot.segment.spi.IndexSegment;
import org.apache.pinot.spi.data.Schema;

/**
 * The shapes of a table's segments on this server, so that a query on a table that has not changed
 * need not look at each segment. A shape stays for as long as anything holds a segment of it.
 */
public final class TableShapes {
  private final List<WeakReference<StoredShape>> shapes = new CopyOnWriteArrayList<>();

  /** Takes a segment before any query can find it. */
  public synchronized void add(IndexSegment segment) {
    if (Segments.columnsOf(segment) == null) {
      return;
    }
    Schema stored = segment.getSegmentMetadata().getSchema();
    Map<String, String> types =
        TableSchema.retrying(() -> StoredShape.typesOf(stored.getAllFieldSpecs()));
    StoredShape own = new StoredShape(types, FilledColumns.of(segment));
    shapes.removeIf(held -> held.get() == null);
    for (WeakReference<StoredShape> held : shapes) {
      StoredShape shape = held.get();
      if (shape != null && shape.isSameAs(own)) {
        Segments.setShape(segment, shape);
        return;
      }
    }
    shapes.add(new WeakReference<>(own));
    Segments.setShape(segment, own);
  }

  public boolean allAgreeWith(TableSchema table) {
    boolean all = !shapes.isEmpty();
    for (WeakReference<StoredShape> held : shapes) {
      StoredShape shape = held.get();
      all &= shape == null || shape.agreesWith(table);
    }
    return all;
  }
}
