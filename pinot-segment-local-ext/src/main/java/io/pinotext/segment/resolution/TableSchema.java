package io.pinotext.segment.resolution;

import io.pinotext.spi.widening.SchemaFingerprint;
import java.util.ConcurrentModificationException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.pinot.segment.spi.index.FieldIndexConfigs;
import org.apache.pinot.segment.spi.index.FieldIndexConfigsUtil;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.config.table.ingestion.IngestionConfig;
import org.apache.pinot.spi.config.table.ingestion.TransformConfig;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.Schema;
import org.jspecify.annotations.Nullable;

/**
 * One version of a table's schema. A server reads a new {@link Schema} object with every segment
 * that it loads; this object lasts until the columns change, so segments are compared with it once.
 */
public final class TableSchema {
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
    if (previous == null || !previous.fingerprint.equals(current.fingerprint)) {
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
    return !column.isVirtualColumn() && !column.getName().startsWith("$");
  }

  public Schema schema() {
    return schema;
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

  boolean recordsNullsOfAllColumns() {
    return config.getIndexingConfig().isNullHandlingEnabled();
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
