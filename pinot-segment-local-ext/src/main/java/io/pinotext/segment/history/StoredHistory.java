package io.pinotext.segment.history;

import org.apache.helix.AccessOption;
import org.apache.helix.store.zk.ZkHelixPropertyStore;
import org.apache.helix.zookeeper.datamodel.ZNRecord;
import org.apache.pinot.common.metadata.ZKMetadataProvider;
import org.apache.pinot.spi.data.Schema;
import org.apache.zookeeper.data.Stat;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Each table's {@link ColumnHistory} in ZooKeeper, where the controller writes it and brokers read
 * it. ZooKeeper counts the writes to a schema, which shows whether any went unrecorded.
 */
public final class StoredHistory {
  private static final Logger LOGGER = LoggerFactory.getLogger(StoredHistory.class);

  private static final String ROOT = "/PINOT_EXT/COLUMN_HISTORY/";
  private static final String FORMAT = "format";
  private static final String CURRENT_FORMAT = "1";

  /** Tells a schema from an earlier one of the same name. */
  private static final String CREATED_BY = "schemaCreatedBy";

  /** The version of the schema up to which no change is missing, or -1. */
  private static final String COMPLETE_UNTIL = "completeUntilVersion";

  private StoredHistory() {}

  /** Called before a schema is written, so that whoever sees the schema also finds its history. */
  public static void record(ZkHelixPropertyStore<ZNRecord> store, Schema next) {
    String name = next.getSchemaName();
    try {
      Stat schema = statOf(store, name);
      Schema current = ZKMetadataProvider.getSchema(store, name);
      if (schema != null && current != null) {
        store.update(
            ROOT + name,
            stored -> toRecord(name, parse(stored, schema).after(current, next), schema),
            AccessOption.PERSISTENT);
      }
    } catch (RuntimeException e) {
      LOGGER.warn("Cannot record the earlier column types of {}", name, e);
    }
  }

  public static ColumnHistory read(ZkHelixPropertyStore<ZNRecord> store, String name) {
    try {
      Stat schema = statOf(store, name);
      return schema == null
          ? ColumnHistory.UNKNOWN
          : parse(store.get(ROOT + name, null, AccessOption.PERSISTENT), schema);
    } catch (RuntimeException e) {
      LOGGER.warn("Cannot read the earlier column types of {}", name, e);
      return ColumnHistory.UNKNOWN;
    }
  }

  /** Says when and how often a schema was written. Null if there is no such schema. */
  public static @Nullable Stat statOf(ZkHelixPropertyStore<ZNRecord> store, String name) {
    return store.getStat(
        ZKMetadataProvider.constructPropertyStorePathForSchema(name), AccessOption.PERSISTENT);
  }

  static ColumnHistory parse(@Nullable ZNRecord stored, Stat schema) {
    if (stored == null
        || !CURRENT_FORMAT.equals(stored.getSimpleField(FORMAT))
        || stored.getLongField(CREATED_BY, -1) != schema.getCzxid()) {
      return schema.getVersion() == 0 ? ColumnHistory.UNCHANGED : ColumnHistory.UNKNOWN;
    }
    return new ColumnHistory(
        stored.getListFields(), stored.getIntField(COMPLETE_UNTIL, -1) >= schema.getVersion());
  }

  static ZNRecord toRecord(String name, ColumnHistory history, Stat schema) {
    ZNRecord record = new ZNRecord(name);
    record.setSimpleField(FORMAT, CURRENT_FORMAT);
    record.setLongField(CREATED_BY, schema.getCzxid());
    record.setIntField(COMPLETE_UNTIL, history.isComplete() ? schema.getVersion() + 1 : -1);
    record.setListFields(history.forms);
    return record;
  }
}
