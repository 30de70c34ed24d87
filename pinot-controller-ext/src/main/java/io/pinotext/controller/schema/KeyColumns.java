package io.pinotext.controller.schema;

import io.pinotext.spi.widening.TypeChange;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javax.ws.rs.core.Response;
import org.apache.pinot.common.exception.SchemaBackwardIncompatibleException;
import org.apache.pinot.common.utils.DatabaseUtils;
import org.apache.pinot.controller.api.exception.ControllerApplicationException;
import org.apache.pinot.controller.helix.core.PinotHelixResourceManager;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.config.table.TableType;
import org.apache.pinot.spi.config.table.UpsertConfig;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.Schema;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Guards the columns by which ingestion tells rows apart. Servers keep each key and comparison
 * value in the type that it arrived in, so after a change a new row would not replace its old one,
 * and no conversion at query time could repair that. A partial upsert also copies the old row's
 * other values into the new one unconverted, and loses both rows if their types differ.
 */
public final class KeyColumns {
  private static final Logger LOGGER = LoggerFactory.getLogger(KeyColumns.class);

  private KeyColumns() {}

  /** Fails a REST request whose schema would change a key. */
  public static void validate(
      PinotHelixResourceManager cluster, Schema proposed, @Nullable String database) {
    Schema current =
        cluster.getSchema(DatabaseUtils.translateTableName(proposed.getSchemaName(), database));
    try {
      if (current != null) {
        // Pinot stores a STRING that is declared BOOLEAN as the STRING that it was.
        proposed.updateBooleanFieldsIfNeeded(current);
        requireUnchanged(cluster, current, proposed);
      }
    } catch (SchemaBackwardIncompatibleException e) {
      throw new ControllerApplicationException(
          LOGGER, String.valueOf(e.getMessage()), Response.Status.BAD_REQUEST);
    }
  }

  public static void requireUnchanged(
      PinotHelixResourceManager cluster, Schema current, Schema proposed)
      throws SchemaBackwardIncompatibleException {
    for (TableType type : TableType.values()) {
      TableConfig table = cluster.getTableConfig(current.getSchemaName(), type);
      if (table != null) {
        requireUnchanged(table, current, proposed);
      }
    }
  }

  static void requireUnchanged(TableConfig table, Schema current, Schema proposed)
      throws SchemaBackwardIncompatibleException {
    if (!table.isUpsertEnabled() && !table.isDedupEnabled()) {
      return;
    }
    List<String> key = Objects.requireNonNullElse(current.getPrimaryKeyColumns(), List.of());
    if (!key.isEmpty() && !key.equals(proposed.getPrimaryKeyColumns())) {
      throw refusal(
          table, "the primary key from " + key + " to " + proposed.getPrimaryKeyColumns());
    }
    Map<String, String> roles = new LinkedHashMap<>();
    key.forEach(column -> roles.put(column, "primary key"));
    comparisonColumns(table).forEach(column -> roles.putIfAbsent(column, "comparison"));
    if (table.getUpsertMode() == UpsertConfig.Mode.PARTIAL) {
      current.getPhysicalColumnNames().stream()
          .filter(column -> isStoredDifferently(current.getFieldSpecFor(column), proposed))
          .forEach(column -> roles.putIfAbsent(column, "partially updated"));
    }
    for (Map.Entry<String, String> role : roles.entrySet()) {
      FieldSpec before = current.getFieldSpecFor(role.getKey());
      FieldSpec after = proposed.getFieldSpecFor(role.getKey());
      if (before != null && (after == null || TypeChange.exists(before, after))) {
        throw refusal(
            table,
            String.format(
                "%s column %s from %s to %s",
                role.getValue(),
                role.getKey(),
                TypeChange.typeOf(before),
                after == null ? "nothing" : TypeChange.typeOf(after)));
      }
    }
  }

  private static boolean isStoredDifferently(FieldSpec before, Schema proposed) {
    FieldSpec after = proposed.getFieldSpecFor(before.getName());
    return after != null
        && (before.getDataType().getStoredType() != after.getDataType().getStoredType()
            || before.isSingleValueField() != after.isSingleValueField());
  }

  private static List<String> comparisonColumns(TableConfig table) {
    UpsertConfig upsert = table.getUpsertConfig();
    if (upsert == null || !table.isUpsertEnabled()) {
      return List.of();
    }
    List<String> named = upsert.getComparisonColumns();
    if (named != null && !named.isEmpty()) {
      return named;
    }
    String time = table.getValidationConfig().getTimeColumnName();
    return time == null ? List.of() : List.of(time);
  }

  private static SchemaBackwardIncompatibleException refusal(TableConfig table, String change) {
    return new SchemaBackwardIncompatibleException(
        String.format(
            "Cannot change %s in %s table %s, even by force: new rows would no longer match the"
                + " stored ones. Create a table with the new schema and ingest into it.",
            change, table.isUpsertEnabled() ? "upsert" : "dedup", table.getTableName()));
  }
}
