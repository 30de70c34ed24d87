package io.pinotext.broker.healing;

import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.apache.helix.zookeeper.datamodel.ZNRecord;
import org.apache.helix.zookeeper.zkclient.DataUpdater;
import org.jspecify.annotations.Nullable;

/**
 * The reloads asked for under each table's current schema, in one ZooKeeper node per table that all
 * brokers share. Every change is a compare-and-set, so a segment goes to one broker, and the rate
 * limit holds for the cluster.
 */
final class ReloadLedger {
  private static final String ROOT = "/PINOT_EXT/HEALING/";
  private static final String FORMAT = "format";
  private static final String CURRENT_FORMAT = "1";
  private static final String SCHEMA_VERSION = "schemaVersion";
  private static final String LAST_REQUEST = "lastRequestMillis";
  private static final String SEGMENTS = "segments";

  /** Changes a node by compare-and-set, and says whether that worked. */
  interface Store {
    boolean update(String path, DataUpdater<ZNRecord> change);
  }

  private final Store store;
  private final int maxSegments;
  private final Duration interval;
  private final Clock clock;

  ReloadLedger(Store store, int maxSegments, Duration interval, Clock clock) {
    this.store = store;
    this.maxSegments = maxSegments;
    this.interval = interval;
    this.clock = clock;
  }

  /**
   * The segments that the caller is now to reload: none that was claimed under this version of the
   * schema, and none at all within the interval after the last claim.
   *
   * @param schemaVersion grows with each change
   */
  List<String> claim(String table, long schemaVersion, Collection<String> segments) {
    List<String> claimed = new ArrayList<>();
    boolean written =
        update(
            table,
            record -> {
              claimed.clear();
              long recorded = record.getLongField(SCHEMA_VERSION, -1);
              long now = clock.millis();
              if (recorded > schemaVersion
                  || now - record.getLongField(LAST_REQUEST, 0) < interval.toMillis()) {
                return null;
              }
              List<String> asked =
                  recorded == schemaVersion ? segmentsOf(record) : new ArrayList<>();
              Set<String> known = new HashSet<>(asked);
              segments.stream().filter(known::add).limit(maxSegments).forEach(claimed::add);
              if (claimed.isEmpty()) {
                return null;
              }
              asked.addAll(claimed);
              record.setLongField(SCHEMA_VERSION, schemaVersion);
              record.setLongField(LAST_REQUEST, now);
              record.setListField(SEGMENTS, asked);
              return record;
            });
    return written ? claimed : List.of();
  }

  /** Gives back segments that were claimed and not reloaded, for a later interval. */
  void release(String table, long schemaVersion, Collection<String> segments) {
    update(
        table,
        record -> {
          if (record.getLongField(SCHEMA_VERSION, -1) != schemaVersion) {
            return null;
          }
          List<String> asked = segmentsOf(record);
          asked.removeAll(new HashSet<>(segments));
          record.setListField(SEGMENTS, asked);
          return record;
        });
  }

  private static List<String> segmentsOf(ZNRecord record) {
    return new ArrayList<>(record.getListFields().getOrDefault(SEGMENTS, List.of()));
  }

  /** The change may run more than once, and returns null to write nothing. */
  private boolean update(String table, Function<ZNRecord, @Nullable ZNRecord> change) {
    return store.update(
        ROOT + table,
        stored -> {
          ZNRecord record = stored == null ? newRecord(table) : stored;
          // A later release's node is left to the brokers that run it.
          return CURRENT_FORMAT.equals(record.getSimpleField(FORMAT)) ? change.apply(record) : null;
        });
  }

  private static ZNRecord newRecord(String table) {
    ZNRecord record = new ZNRecord(table);
    record.setSimpleField(FORMAT, CURRENT_FORMAT);
    // Uncompressed, the names of a large table's segments would exceed a node's size limit.
    record.setBooleanField(ZNRecord.ENABLE_COMPRESSION_BOOLEAN_FIELD, true);
    return record;
  }
}
