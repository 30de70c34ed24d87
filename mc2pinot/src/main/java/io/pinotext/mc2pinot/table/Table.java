package io.pinotext.mc2pinot.table;

import static java.util.Objects.requireNonNull;
import static org.apache.pinot.spi.data.FieldSpec.MaxLengthExceedStrategy.TRIM_LENGTH;

import io.pinotext.mc2pinot.columns.Batch;
import io.pinotext.mc2pinot.columns.StoredValues;
import io.pinotext.mc2pinot.columns.Values;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.pinot.segment.local.utils.SanitizationTransformerUtils;
import org.apache.pinot.segment.local.utils.SanitizationTransformerUtils.SanitizedColumnInfo;
import org.apache.pinot.segment.spi.creator.SegmentGeneratorConfig;
import org.apache.pinot.segment.spi.index.FieldIndexConfigs;
import org.apache.pinot.segment.spi.index.StandardIndexes;
import org.apache.pinot.segment.spi.partition.PartitionFunction;
import org.apache.pinot.segment.spi.partition.PartitionFunctionFactory;
import org.apache.pinot.spi.config.table.ColumnPartitionConfig;
import org.apache.pinot.spi.config.table.SegmentPartitionConfig;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.config.table.ingestion.IngestionConfig;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.utils.JsonUtils;

/** A schema and table config as building needs them. Not for use by two threads. */
public final class Table {
  private final TableConfig config;
  private final Schema schema;
  private final Ingestion ingestion;
  private final SegmentGeneratorConfig generatorConfig;
  private final List<FieldSpec> fields = new ArrayList<>();
  private final Map<String, Integer> positions = new HashMap<>();

  private Table(TableConfig config, Schema schema) {
    this.config = config;
    this.schema = schema;
    // This comes first, as the generator config adds timestamp indexes to both of its arguments.
    ingestion = new Ingestion(config, schema);
    generatorConfig = new SegmentGeneratorConfig(config, schema, true);
    for (String name : schema.getPhysicalColumnNames()) {
      positions.put(name, fields.size());
      fields.add(schema.getFieldSpecFor(name));
    }
  }

  /**
   * @throws BackfillException if Pinot refuses either
   */
  public static Table parse(String schemaJson, String tableConfigJson) {
    PinotClassScan.narrow();
    try {
      return new Table(
          JsonUtils.stringToObject(tableConfigJson, TableConfig.class),
          Schema.fromString(schemaJson));
    } catch (IOException | RuntimeException e) {
      throw TableProblems.refused("The schema or table config cannot be used", e);
    }
  }

  public TableConfig config() {
    return config;
  }

  public Schema schema() {
    return schema;
  }

  public Ingestion ingestion() {
    return ingestion;
  }

  public SegmentGeneratorConfig generatorConfig() {
    return generatorConfig;
  }

  /** The columns of a segment, in the order that every {@link Batch} has. */
  public List<FieldSpec> fields() {
    return fields;
  }

  public int position(String column) {
    return requireNonNull(positions.get(column), column);
  }

  public FieldIndexConfigs indexes(String column) {
    return requireNonNull(generatorConfig.getIndexConfigsByColName().get(column), column);
  }

  /** False for a raw column, and for one that is not in the schema. */
  public boolean hasDictionary(String column) {
    return positions.containsKey(column)
        && schema.getFieldSpecFor(column).getDataType() != DataType.MAP
        && indexes(column).getConfig(StandardIndexes.dictionary()).isEnabled();
  }

  public boolean isTimeColumn(FieldSpec field) {
    return field.getName().equals(config.getValidationConfig().getTimeColumnName());
  }

  public boolean continuesOnError() {
    IngestionConfig ingestionConfig = config.getIngestionConfig();
    return ingestionConfig != null && ingestionConfig.isContinueOnError();
  }

  public List<String> sortedColumns() {
    return generatorConfig.getColumnSortOrder();
  }

  /** In the order of the table config. Empty if the table is not partitioned. */
  public Set<String> partitionColumns() {
    SegmentPartitionConfig partitioning = generatorConfig.getSegmentPartitionConfig();
    return partitioning == null ? Set.of() : partitioning.getColumnPartitionMap().keySet();
  }

  public ColumnPartitionConfig partitioning(String column) {
    return requireNonNull(
        generatorConfig.getSegmentPartitionConfig().getColumnPartitionMap().get(column));
  }

  public PartitionFunction partitionFunction(String column) {
    ColumnPartitionConfig partitioning = partitioning(column);
    return PartitionFunctionFactory.getPartitionFunction(
        partitioning.getFunctionName(),
        partitioning.getNumPartitions(),
        partitioning.getFunctionConfig());
  }

  /** The one value that stands in a column's null rows. */
  public Values nullValue(FieldSpec field) {
    DataType type = field.getDataType().getStoredType();
    Object value = field.getDefaultNullValue();
    SanitizedColumnInfo limits = SanitizationTransformerUtils.getSanitizedColumnInfo(field);
    if (limits != null && field.getEffectiveMaxLengthExceedStrategy() == TRIM_LENGTH) {
      value = requireNonNull(SanitizationTransformerUtils.sanitizeValue(limits, value)).getValue();
    }
    Values values = StoredValues.create(type, 1);
    StoredValues.add(type, values, value);
    return values;
  }
}
