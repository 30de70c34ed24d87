package io.pinotext.broker.routing;

import io.pinotext.broker.schema.SchemaHistory;
import io.pinotext.broker.schema.TableSchemas;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlHint;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.commons.lang3.StringUtils;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.utils.builder.TableNameBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the multi-stage engine from counting on partitions after their column has changed type.
 * Equal keys may then lie in different partitions: an old 5 and a new 5.0, or two missing values.
 * Such a query is planned with shuffles instead.
 */
public final class PartitionedPlans {
  /** The options of hints that say where a key's rows are. */
  private static final Pattern PLACEMENT =
      Pattern.compile(
          "partition_(key|function|size|parallelism)"
              + "|is_colocated_by_join_keys|is_partitioned_by_group_by_keys");

  private PartitionedPlans() {}

  public static boolean hasChanged(String table, String partitionColumn) {
    SchemaHistory history = TableSchemas.of(table);
    FieldSpec declared = history == null ? null : history.latest().getFieldSpecFor(partitionColumn);
    return history != null && declared != null && !history.columns().changesTo(declared).isEmpty();
  }

  /** Takes the placement out of all the query's hints, if it names such a table. */
  public static void dropHints(String sql, SqlNode query) {
    if (!sql.contains("/*+")) {
      return;
    }
    List<SqlNodeList> hints = new ArrayList<>();
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    collect(query, hints, names);
    if (TableSchemas.names().stream()
        .filter(table -> names.contains(table.substring(table.indexOf('.') + 1)))
        .anyMatch(
            table ->
                TableSchemas.partitionColumnsOf(table).anyMatch(key -> hasChanged(table, key)))) {
      hints.forEach(PartitionedPlans::dropPlacement);
    }
  }

  /** Finds each hint's options, and every name that could be a table's. */
  private static void collect(@Nullable SqlNode node, List<SqlNodeList> hints, Set<String> names) {
    if (node instanceof SqlHint) {
      if (((SqlHint) node).getOptionFormat() == SqlHint.HintOptionFormat.KV_LIST) {
        hints.add(((SqlHint) node).operand(1));
      }
    } else if (node instanceof SqlIdentifier) {
      String name = node.toString();
      name = name.substring(name.lastIndexOf('.') + 1).toUpperCase(Locale.ROOT);
      names.add(TableNameBuilder.extractRawTableName(name));
    } else if (node instanceof SqlCall) {
      ((SqlCall) node).getOperandList().forEach(operand -> collect(operand, hints, names));
    } else if (node instanceof SqlNodeList) {
      ((SqlNodeList) node).forEach(element -> collect(element, hints, names));
    }
  }

  /** Options alternate between a key, which may be quoted, and its value. */
  private static void dropPlacement(SqlNodeList options) {
    for (int key = options.size() - 2; key >= 0; key -= 2) {
      if (PLACEMENT.matcher(StringUtils.strip(options.get(key).toString(), "'")).matches()) {
        options.remove(key + 1);
        options.remove(key);
      }
    }
  }
}
