package io.pinotext.segment.loading;

import static java.util.Objects.requireNonNull;

import io.pinotext.spi.widening.TypeChange;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.apache.pinot.segment.local.segment.index.loader.IndexLoadingConfig;
import org.apache.pinot.segment.spi.ColumnMetadata;
import org.apache.pinot.segment.spi.index.FieldIndexConfigs;
import org.apache.pinot.segment.spi.index.IndexHandler;
import org.apache.pinot.segment.spi.index.IndexType;
import org.apache.pinot.segment.spi.index.StandardIndexes;
import org.apache.pinot.segment.spi.store.SegmentDirectory;
import org.apache.pinot.spi.config.table.MultiColumnTextIndexConfig;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.jspecify.annotations.Nullable;

/**
 * Lets a segment load although the table has an index that suits only a column's new type, such as
 * a text index on former numbers. The controller checks indexes against the schema, but the loader
 * builds them from what is stored, and would throw.
 */
public final class LoadableIndexes {
  private static final Set<DataType> PLAIN_TYPES =
      EnumSet.of(DataType.INT, DataType.LONG, DataType.FLOAT, DataType.DOUBLE, DataType.STRING);

  private LoadableIndexes() {}

  /** The handler, or one in its place that leaves such columns out. */
  public static IndexHandler handler(
      IndexHandler pinots,
      IndexType<?, ?, ?> type,
      SegmentDirectory segment,
      IndexLoadingConfig loading) {
    if (type.equals(StandardIndexes.forward()) || type.equals(StandardIndexes.dictionary())) {
      return pinots;
    }
    TableConfig table = requireNonNull(loading.getTableConfig());
    Map<String, FieldIndexConfigs> indexes = new HashMap<>(loading.getFieldIndexConfigByColName());
    boolean some =
        indexes
            .entrySet()
            .removeIf(
                column -> {
                  FieldSpec stored = ifChanged(column.getKey(), segment, loading);
                  return stored != null
                      && !segment.getColumnsWithIndex(type).contains(column.getKey())
                      && !suits(type, column.getValue(), stored, table);
                });
    return some
        ? type.createIndexHandler(segment, indexes, requireNonNull(loading.getSchema()), table)
        : pinots;
  }

  private static boolean suits(
      IndexType<?, ?, ?> type, FieldIndexConfigs indexes, FieldSpec stored, TableConfig table) {
    // Pinot's checks let these pass, though its loader builds them only for plain types.
    boolean raw = indexes.getConfig(StandardIndexes.dictionary()).isDisabled();
    if (!PLAIN_TYPES.contains(stored.getDataType())
        && (type.equals(StandardIndexes.bloomFilter())
            || (raw
                && (type.equals(StandardIndexes.inverted())
                    || type.equals(StandardIndexes.range()))))) {
      return false;
    }
    try {
      type.validate(indexes, stored, table);
      return true;
    } catch (IllegalStateException unsuited) {
      return false;
    }
  }

  /** Whether the multi-column text index has such a column, and so must stay as it is. */
  public static boolean blockSharedIndex(SegmentDirectory segment, IndexLoadingConfig loading) {
    MultiColumnTextIndexConfig shared = loading.getMultiColTextIndexConfig();
    return shared != null
        && shared.getColumns().stream()
            .map(column -> ifChanged(column, segment, loading))
            .anyMatch(stored -> stored != null && stored.getDataType() != DataType.STRING);
  }

  /** The column as it is stored, or null unless the table declares it in another type. */
  private static @Nullable FieldSpec ifChanged(
      String column, SegmentDirectory segment, IndexLoadingConfig loading) {
    FieldSpec declared = requireNonNull(loading.getSchema()).getFieldSpecFor(column);
    ColumnMetadata stored = segment.getSegmentMetadata().getColumnMetadataFor(column);
    return declared != null && stored != null && TypeChange.exists(stored.getFieldSpec(), declared)
        ? stored.getFieldSpec()
        : null;
  }
}
