package io.pinotext.core.lookup;

import static java.util.Objects.requireNonNull;

import io.pinotext.core.resolution.QueryResolution;
import io.pinotext.spi.widening.TypeChange;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.pinot.core.data.manager.offline.DimensionTableDataManager;
import org.apache.pinot.segment.spi.IndexSegment;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.exception.QueryErrorCode;
import org.apache.pinot.spi.exception.QueryException;
import org.jspecify.annotations.Nullable;

/**
 * Keeps dimension tables in their schema's types. Pinot copies their rows into a hash table as it
 * loads segments, in the stored types, so a key that was widened would match nothing.
 */
public final class LookupTables {
  static final String LOAD_METHOD = "loadLookupTable";

  private static final ThreadLocal<LookupLoad> RUNNING = new ThreadLocal<>();
  private static final Map<DimensionTableDataManager, LookupLoad> LOADED =
      Collections.synchronizedMap(new WeakHashMap<>());

  private LookupTables() {}

  public static void beginLoad(DimensionTableDataManager table) {
    RUNNING.set(new LookupLoad(QueryResolution.schemaOf(table)));
  }

  /** The segment itself, unless this thread is loading a dimension table. */
  public static IndexSegment viewOf(IndexSegment segment) {
    LookupLoad load = RUNNING.get();
    return load == null ? segment : load.viewOf(segment);
  }

  public static void endLoad(DimensionTableDataManager table, boolean loaded) {
    if (loaded) {
      LOADED.put(table, RUNNING.get());
    }
    RUNNING.remove();
  }

  /** Loads the rows again if the schema has changed, before a query gets the table. */
  public static void prepare(@Nullable DimensionTableDataManager table) {
    if (table == null || !LOADED.containsKey(table)) {
      return;
    }
    if (isStale(table)) {
      reload(table);
    }
    table.getPrimaryKeyColumns().forEach(lastLoadOf(table)::requireConverted);
  }

  private static LookupLoad lastLoadOf(DimensionTableDataManager table) {
    return requireNonNull(LOADED.get(table));
  }

  private static boolean isStale(DimensionTableDataManager table) {
    return lastLoadOf(table).table() != QueryResolution.schemaOf(table);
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
    if (LOADED.containsKey(table)) {
      lastLoadOf(table).requireConverted(value.getName());
    }
    requireType(table, value);
    keys.forEach(key -> requireType(table, key));
  }

  private static void requireType(DimensionTableDataManager table, FieldSpec planned) {
    FieldSpec current = table.getColumnFieldSpec(planned.getName());
    if (current == null || TypeChange.exists(planned, current)) {
      throw new QueryException(
          QueryErrorCode.QUERY_EXECUTION,
          String.format(
              "Column '%s' of dimension table %s changed while the query ran. Run it again.",
              planned.getName(), table.getTableName()));
    }
  }
}
