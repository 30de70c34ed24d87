package io.pinotext.core.lookup;

import static java.util.Objects.requireNonNull;

import io.pinotext.core.resolution.QueryResolution;
import io.pinotext.segment.resolution.TableSchema;
import io.pinotext.spi.patch.AddedFields;
import io.pinotext.spi.widening.TypeChange;
import java.lang.invoke.VarHandle;
import java.util.List;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.pinot.core.data.manager.offline.DimensionTableDataManager;
import org.apache.pinot.segment.spi.IndexSegment;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.readers.PrimaryKey;
import org.apache.pinot.spi.exception.QueryErrorCode;
import org.apache.pinot.spi.exception.QueryException;
import org.jspecify.annotations.Nullable;

/**
 * Keeps dimension tables in their schema's types. Pinot copies their rows into a hash table as it
 * loads segments, in the stored types, so a key that was widened would match nothing.
 */
public final class LookupTables {
  static final String LOAD_METHOD = "loadLookupTable";
  static final String PROPERTY = "lastLoad";

  private static final ThreadLocal<LookupLoad> RUNNING = new ThreadLocal<>();
  private static final VarHandle LAST_LOAD =
      AddedFields.of(DimensionTableDataManager.class, PROPERTY);

  private LookupTables() {}

  private static @Nullable LookupLoad lastLoadOf(DimensionTableDataManager table) {
    Object load = LAST_LOAD.getVolatile(table);
    return (LookupLoad) load;
  }

  public static void beginLoad(DimensionTableDataManager table) {
    RUNNING.set(new LookupLoad(QueryResolution.schemaOf(table), lastLoadOf(table)));
  }

  /** The segment itself, unless this thread is loading a dimension table. */
  public static IndexSegment viewOf(IndexSegment segment) {
    LookupLoad load = RUNNING.get();
    return load == null ? segment : load.viewOf(segment);
  }

  public static void endLoad(DimensionTableDataManager table, boolean loaded) {
    if (loaded) {
      LAST_LOAD.setVolatile(table, (Object) RUNNING.get());
    }
    RUNNING.remove();
  }

  /** Loads the rows again if the schema has changed, before a query gets the table. */
  public static void prepare(@Nullable DimensionTableDataManager table) {
    if (table == null || lastLoadOf(table) == null) {
      return;
    }
    if (isStale(table)) {
      reload(table);
    }
    table.getPrimaryKeyColumns().forEach(requireNonNull(lastLoadOf(table))::requireConverted);
  }

  private static boolean isStale(DimensionTableDataManager table) {
    TableSchema loaded = requireNonNull(lastLoadOf(table)).table();
    return loaded.schema() != table.getCachedTableConfigAndSchema().getRight()
        && loaded != QueryResolution.schemaOf(table);
  }

  private static void reload(DimensionTableDataManager table) {
    synchronized (table) {
      // A load gives way to a later one, as when a segment arrives.
      while (isStale(table)) {
        try {
          MethodUtils.invokeMethod(table, true, LOAD_METHOD);
        } catch (ReflectiveOperationException e) {
          throw new QueryException(
              QueryErrorCode.QUERY_EXECUTION,
              "Cannot load dimension table "
                  + table.getTableName()
                  + " under its new schema: "
                  + ExceptionUtils.getRootCauseMessage(e),
              e);
        }
      }
    }
  }

  /** Fails a LOOKUP that would read stored values, or that began with other types than these. */
  public static void check(DimensionTableDataManager table, FieldSpec value, List<FieldSpec> keys) {
    LookupLoad load = lastLoadOf(table);
    if (load != null) {
      load.requireConverted(value.getName());
    }
    requireType(table, value);
    keys.forEach(key -> requireType(table, key));
  }

  private static void requireType(DimensionTableDataManager table, FieldSpec planned) {
    FieldSpec current = table.getColumnFieldSpec(planned.getName());
    if (current == null || TypeChange.exists(planned, current)) {
      throw changedMeanwhile(table, planned.getName());
    }
  }

  /** Fails a lookup join that found no row because it began with the key's earlier type. */
  public static void checkMiss(DimensionTableDataManager table, PrimaryKey key) {
    LookupLoad load = lastLoadOf(table);
    if (load == null || !load.keyHasChanged()) {
      return;
    }
    List<String> columns = table.getPrimaryKeyColumns();
    for (int i = 0; i < Math.min(columns.size(), key.getValues().length); i++) {
      Object value = key.getValues()[i];
      Object typical =
          requireNonNull(table.getColumnFieldSpec(columns.get(i))).getDefaultNullValue();
      if (value instanceof Number && value.getClass() != typical.getClass()) {
        throw changedMeanwhile(table, columns.get(i));
      }
    }
  }

  private static QueryException changedMeanwhile(DimensionTableDataManager table, String column) {
    return new QueryException(
        QueryErrorCode.QUERY_EXECUTION,
        String.format(
            "Column '%s' of dimension table %s changed while the query ran. Run it again.",
            column, table.getTableName()));
  }
}
