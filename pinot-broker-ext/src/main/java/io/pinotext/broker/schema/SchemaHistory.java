package io.pinotext.broker.schema;

import io.pinotext.segment.history.ColumnHistory;
import io.pinotext.spi.widening.SchemaFingerprint;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.apache.pinot.spi.data.Schema;
import org.jspecify.annotations.Nullable;

/** A table's schemas since this broker started, and its columns' past. Immutable. */
public final class SchemaHistory {
  private static final int MAX_VERSIONS = 16;

  private final Schema schema;
  private final String fingerprint;
  private final ColumnHistory columns;

  /** Newest first. Each has no earlier versions of its own, so that old ones can be collected. */
  private final List<SchemaHistory> earlier;

  private SchemaHistory(
      Schema schema, String fingerprint, ColumnHistory columns, List<SchemaHistory> earlier) {
    this.schema = schema;
    this.fingerprint = fingerprint;
    this.columns = columns;
    this.earlier = earlier;
  }

  static SchemaHistory startingWith(Schema schema, ColumnHistory recorded) {
    return new SchemaHistory(schema, SchemaFingerprint.of(schema), recorded, List.of());
  }

  SchemaHistory followedBy(Schema next, Supplier<ColumnHistory> recorded) {
    if (next == schema) {
      return this;
    }
    String nextFingerprint = SchemaFingerprint.of(next);
    if (nextFingerprint.equals(fingerprint)) {
      return new SchemaHistory(next, fingerprint, columns, earlier);
    }
    List<SchemaHistory> versions = new ArrayList<>(earlier);
    versions.add(0, new SchemaHistory(schema, fingerprint, columns, List.of()));
    return new SchemaHistory(
        next,
        nextFingerprint,
        columns.after(schema, next).with(recorded.get()),
        List.copyOf(versions.subList(0, Math.min(versions.size(), MAX_VERSIONS))));
  }

  public Schema latest() {
    return schema;
  }

  public ColumnHistory columns() {
    return columns;
  }

  /** The version with this fingerprint, or else the latest. */
  public Schema versionOf(@Nullable String wanted) {
    if (!fingerprint.equals(wanted)) {
      for (SchemaHistory version : earlier) {
        if (version.fingerprint.equals(wanted)) {
          return version.schema;
        }
      }
    }
    return schema;
  }

  String fingerprintOf(Schema version) {
    return version == schema ? fingerprint : SchemaFingerprint.of(version);
  }
}
