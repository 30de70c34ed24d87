package io.pinotext.broker.schema;

import io.pinotext.spi.widening.SchemaFingerprint;
import java.util.ArrayList;
import java.util.List;
import org.apache.pinot.spi.data.Schema;
import org.jspecify.annotations.Nullable;

/** The schemas that a table has had since this broker started. Immutable. */
public final class SchemaHistory {
  private static final int MAX_VERSIONS = 16;

  private final Schema schema;
  private final String fingerprint;

  /** Newest first. Each has no earlier versions of its own, so that old ones can be collected. */
  private final List<SchemaHistory> earlier;

  private SchemaHistory(Schema schema, String fingerprint, List<SchemaHistory> earlier) {
    this.schema = schema;
    this.fingerprint = fingerprint;
    this.earlier = earlier;
  }

  static SchemaHistory startingWith(Schema schema) {
    return new SchemaHistory(schema, SchemaFingerprint.of(schema), List.of());
  }

  SchemaHistory followedBy(Schema next) {
    if (next == schema) {
      return this;
    }
    String nextFingerprint = SchemaFingerprint.of(next);
    List<SchemaHistory> versions = new ArrayList<>(earlier);
    if (!nextFingerprint.equals(fingerprint)) {
      versions.add(0, new SchemaHistory(schema, fingerprint, List.of()));
    }
    return new SchemaHistory(
        next,
        nextFingerprint,
        List.copyOf(versions.subList(0, Math.min(versions.size(), MAX_VERSIONS))));
  }

  public Schema latest() {
    return schema;
  }

  /** The schemas before the latest. */
  public List<Schema> earlier() {
    List<Schema> schemas = new ArrayList<>();
    earlier.forEach(version -> schemas.add(version.schema));
    return schemas;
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
