package io.pinotext.segment.resolution;

import io.pinotext.spi.widening.TypeChange;
import io.pinotext.spi.widening.Widening;
import java.lang.ref.SoftReference;
import org.apache.pinot.segment.spi.IndexSegment;
import org.apache.pinot.segment.spi.MutableSegment;
import org.apache.pinot.segment.spi.datasource.DataSource;
import org.apache.pinot.segment.spi.index.reader.Dictionary;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.buffer.ImmutableRoaringBitmap;

/**
 * A column that one segment stores in another type than the table's, and the two facts about it
 * that only a scan can tell. Each row and dictionary entry is scanned at most once, so a consuming
 * segment pays only for what arrived since the last query.
 */
final class ChangedColumn {
  private final IndexSegment segment;
  private final TypeChange change;

  /**
   * The collector may take it back, since it can come to hold a table for each dictionary entry.
   */
  private volatile SoftReference<ConvertedColumn> lastingView = new SoftReference<>(null);

  private int scannedRows;
  private boolean defaultIsRealValue;
  private int scannedIds;
  private boolean valuesCollapse;

  ChangedColumn(IndexSegment segment, TypeChange change) {
    this.segment = segment;
    this.change = change;
  }

  TypeChange change() {
    return change;
  }

  String segmentName() {
    return segment.getSegmentName();
  }

  boolean isConsuming() {
    return segment instanceof MutableSegment;
  }

  ConvertedColumn view(boolean queryNeedsDictionary) {
    ConvertedColumn view = lastingView.get();
    if (view != null && !(queryNeedsDictionary && change.mayMergeValues())) {
      return view;
    }
    DataSource stored = segment.getDataSource(change.stored().getName());
    boolean needsDictionary =
        change.mayMergeValues() && (queryNeedsDictionary || stored.getForwardIndex() == null);
    view = ConvertedColumn.of(this, stored, needsDictionary);
    if (!isConsuming() && !needsDictionary) {
      lastingView = new SoftReference<>(view);
    }
    return view;
  }

  /** Whether a row that is not null holds the stored default, as a metric's 0 often does. */
  synchronized boolean defaultIsRealValue(DataSource stored, ImmutableRoaringBitmap nulls) {
    int rows = stored.getDataSourceMetadata().getNumDocs();
    if (!defaultIsRealValue && scannedRows < rows) {
      Object value = change.stored().getDefaultNullValue();
      defaultIsRealValue = ValueSearch.findsOutside(nulls, stored, value, scannedRows, rows);
      scannedRows = rows;
    }
    return defaultIsRealValue;
  }

  /**
   * Whether the dictionary stays one: each entry but the marker converts to a value of its own,
   * from which it can be found again.
   */
  synchronized boolean keepsDictionary(Dictionary dictionary, @Nullable Object marker) {
    Widening widening = change.widening();
    if (!change.mayMergeValues()) {
      return true;
    }
    if (widening == null && isConsuming()) {
      return false;
    }
    for (int length = dictionary.length(); !valuesCollapse && scannedIds < length; scannedIds++) {
      Object value = dictionary.get(scannedIds);
      if (widening == Widening.LONG_TO_DOUBLE && dictionary.isSorted()) {
        valuesCollapse = roundsToAnother(dictionary, scannedIds);
      } else if (!value.equals(marker)) {
        Object converted = change.convert(value);
        valuesCollapse = converted == null || !value.equals(change.storedFormOf(converted));
      }
    }
    return !valuesCollapse;
  }

  /** A sorted LONG that rounds is still found beside its DOUBLE, except at the ends of the type. */
  private static boolean roundsToAnother(Dictionary sorted, int id) {
    double value = sorted.getDoubleValue(id);
    return (id > 0 && value == sorted.getDoubleValue(id - 1))
        || (Math.abs(value) == 0x1p63 && sorted.getLongValue(id) != Long.MIN_VALUE);
  }
}
