package io.pinotext.mc2pinot.table;

import com.google.common.base.Throwables;
import io.pinotext.mc2pinot.failure.BackfillException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.apache.pinot.common.utils.PinotDataType;
import org.apache.pinot.segment.spi.index.IndexService;
import org.apache.pinot.segment.spi.index.IndexType;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.FieldSpec.DataType;

/** Finds what would stop a segment from being built, whatever the input. */
public final class TableProblems {
  private static final String REMEDY = "Correct the schema or the table config.";

  private final Table table;
  private final List<BackfillException> found = new ArrayList<>();

  private TableProblems(Table table) {
    this.table = table;
  }

  public static List<BackfillException> of(Table table) {
    TableProblems problems = new TableProblems(table);
    problems.checkColumns();
    problems.checkTimeColumn();
    table.sortedColumns().forEach(column -> problems.requireSingleValue("sorted", column));
    problems.checkPartitioning();
    return problems.found;
  }

  private void checkColumns() {
    if (table.fields().isEmpty()) {
      found.add(BackfillException.settings("The schema has no columns.", REMEDY));
    }
    for (FieldSpec field : table.fields()) {
      try {
        PinotDataType.getPinotDataTypeForIngestion(field);
        for (IndexType<?, ?, ?> index : IndexService.getInstance().getAllIndexes()) {
          index.validate(table.indexes(field.getName()), field, table.config());
        }
      } catch (RuntimeException e) {
        found.add(refused("Column '" + field.getName() + "' cannot be built", e));
      }
    }
  }

  private void checkTimeColumn() {
    String name = table.config().getValidationConfig().getTimeColumnName();
    if (name != null && !name.isEmpty() && table.schema().getSpecForTimeColumn(name) == null) {
      found.add(
          BackfillException.settings(
              "The time column '" + name + "' is not among the schema's date-time columns.",
              REMEDY));
    }
  }

  private void checkPartitioning() {
    double combinations = 1;
    for (String column : table.partitionColumns()) {
      requireSingleValue("partition", column);
      try {
        combinations *= table.partitionFunction(column).getNumPartitions();
      } catch (RuntimeException e) {
        found.add(refused("The partition function of '" + column + "' cannot be used", e));
      }
    }
    if (combinations > Integer.MAX_VALUE) {
      found.add(BackfillException.settings("The table has too many partitions.", REMEDY));
    }
  }

  private void requireSingleValue(String role, String column) {
    FieldSpec field = table.schema().getFieldSpecFor(column);
    if (field == null
        || field.isVirtualColumn()
        || !field.isSingleValueField()
        || field.getDataType() == DataType.MAP) {
      found.add(
          BackfillException.settings(
              "The %s column '%s' is not a single-value column of the schema."
                  .formatted(role, column),
              REMEDY));
    }
  }

  static BackfillException refused(String what, Exception cause) {
    return new BackfillException(
        BackfillException.Category.SETTINGS, what + ": " + reason(cause) + ".", REMEDY, cause);
  }

  /** The gist of one of Pinot's exceptions, to go inside a sentence. */
  public static String reason(Throwable failure) {
    Throwable root = Throwables.getRootCause(failure);
    String message = Objects.requireNonNullElse(root.getMessage(), root.getClass().getSimpleName());
    String line = message.lines().findFirst().orElse("").replaceAll("[. ]+$", "");
    return StringUtils.abbreviate(line, 300);
  }
}
