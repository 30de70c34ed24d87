package io.pinotext.segment.resolution;

import io.pinotext.spi.widening.SchemaFingerprint;
import java.util.ConcurrentModificationException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.pinot.segment.spi.index.FieldIndexConfigs;
import org.apache.pinot.segment.spi.index.FieldIndexConfigsUtil;
import org.apache.pinot.segment.spi.index.StandardIndexes;
import org.apache.pinot.spi.config.table.MultiColumnTextIndexConfig;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.config.table.ingestion.IngestionConfig;
import org.apache.pinot.spi.config.table.ingestion.TransformConfig;
import org.apache.pinot.spi.data.DimensionFieldSpec;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.Schema;
import org.jspecify.annotations.Nullable;

/**
 * One version of a table's schema. A server reads a new {@link Schema} object with every segment
 * that it loads; this object lasts until the columns change, so segments are compared with it once.
 */
public final class TableSchema {
  /** A column that no query sees. A schema is all that Pinot hands a segment of its query. */
  static final String NEEDS_DICTIONARIES = "$pinotExtNeedsDictionaries";

  private final String fingerprint;
  private final Map<String, FieldSpec> columns = new HashMap<>();
  private volatile Schema schema;
  private volatile TableConfig config;
  private volatile @Nullable Map<String, FieldIndexConfigs> indexes;

  private TableSchema(Schema schema, TableConfig config) {
    this.schema = schema;
    this.config = config;
    this.fingerprint = SchemaFingerprint.of(schema);
    for (FieldSpec column : schema.getAllFieldSpecs()) {
      if (isStored(column)) {
        columns.put(column.getName(), column);
      }
    }
  }

  /** The version that the schema is: {@code previous}, if its columns are still the same. */
  public static TableSchema of(Schema schema, TableConfig config, @Nullable TableSchema previous) {
    if (previous != null && previous.schema == schema) {
      return previous;
    }
    TableSchema current = retrying(() -> new TableSchema(schema, config));
    // A fingerprint leaves out the columns of timestamp indexes.
    if (previous == null
        || !previous.fingerprint.equals(current.fingerprint)
        || !previous.columns.keySet().equals(current.columns.keySet())) {
      return current;
    }
    previous.config = config;
    previous.schema = schema;
    previous.indexes = null;
    return previous;
  }

  static <T> T retrying(Supplier<T> schemaReader) {
    while (true) {
      try {
        return schemaReader.get();
      } catch (ConcurrentModificationException e) {
        // A starting consumer adds its few built-in columns to the schema that queries share.
        Thread.onSpinWait();
      }
    }
  }

  /** Whether segments are meant to store the column, rather than Pinot make it up. */
  static boolean isStored(FieldSpec column) {
    String name = column.getName();
    return !column.isVirtualColumn()
        && (!name.startsWith("$") || TruncatedTime.sourceOf(name) != null);
  }

  public Schema schema() {
    return schema;
  }

  /** The schema for a query that fails on a raw column, and must be given dictionaries. */
  public Schema schemaNeedingDictionaries() {
    Schema marked = retrying(schema::clone);
    marked.addField(new DimensionFieldSpec(NEEDS_DICTIONARIES, FieldSpec.DataType.INT, true));
    return marked;
  }

  public String fingerprint() {
    return fingerprint;
  }

  /** The columns that segments are meant to store, by name. */
  public Map<String, FieldSpec> columns() {
    return columns;
  }

  /** Whether ingestion computes the column from others. */
  @SuppressWarnings("deprecation") // Pinot still honours a transform in the schema.
  public boolean derives(String column) {
    FieldSpec declared = columns.get(column);
    if (declared != null && declared.getTransformFunction() != null) {
      return true;
    }
    IngestionConfig ingestion = config.getIngestionConfig();
    List<TransformConfig> transforms = ingestion == null ? null : ingestion.getTransformConfigs();
    return transforms != null
        && transforms.stream().anyMatch(transform -> column.equals(transform.getColumnName()));
  }

  boolean recordsNullsOf(FieldSpec column) {
    return schema.isEnableColumnBasedNullHandling()
        ? column.isNullable()
        : config.getIndexingConfig().isNullHandlingEnabled();
  }

  /**
   * Whether a column of defaults may not have a dictionary. One of a single value is quicker, but
   * with it Pinot lets null rows through some filters, and has no IN for JSON.
   */
  boolean mustBeRaw(String name) {
    FieldSpec column = columns.get(name);
    FieldIndexConfigs wanted =
        column != null
                && (recordsNullsOf(column) || column.getDataType() == FieldSpec.DataType.JSON)
            ? indexesOf(name)
            : null;
    return wanted != null && wanted.getConfig(StandardIndexes.dictionary()).isDisabled();
  }

  /** The table's multi-column text index, if it has one with this column. */
  @Nullable MultiColumnTextIndexConfig sharedTextIndexOf(String column) {
    MultiColumnTextIndexConfig shared = config.getIndexingConfig().getMultiColumnTextIndexConfig();
    return shared != null && shared.getColumns().contains(column) ? shared : null;
  }

  /** The indexes that the table asks for on a column, or null if it has no such column. */
  @Nullable FieldIndexConfigs indexesOf(String column) {
    Map<String, FieldIndexConfigs> all = indexes;
    if (all == null) {
      all = retrying(() -> FieldIndexConfigsUtil.createIndexConfigsByColName(config, schema));
      indexes = all;
    }
    return all.get(column);
  }
}
