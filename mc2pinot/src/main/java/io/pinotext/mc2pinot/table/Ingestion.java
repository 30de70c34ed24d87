package io.pinotext.mc2pinot.table;

import io.pinotext.mc2pinot.read.WantedColumns;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.apache.pinot.segment.local.recordtransformer.DataTypeTransformer;
import org.apache.pinot.segment.local.recordtransformer.ExpressionTransformer;
import org.apache.pinot.segment.local.recordtransformer.FilterTransformer;
import org.apache.pinot.segment.local.recordtransformer.RecordTransformerUtils;
import org.apache.pinot.segment.local.utils.ExpressionTransformerUtils;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.config.table.ingestion.ComplexTypeConfig;
import org.apache.pinot.spi.config.table.ingestion.IngestionConfig;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.recordtransformer.RecordTransformer;
import org.jspecify.annotations.Nullable;

/** The steps that a table takes on rows before their values get the schema's types. */
public final class Ingestion {
  private final List<RecordTransformer> transformers = new ArrayList<>();
  private final Map<String, List<String>> argumentsByColumn = new HashMap<>();
  private final List<String> filterArguments = new ArrayList<>();
  private final Set<String> arguments = new HashSet<>();
  private final Set<String> schemaColumns;
  private final IngestionConfig config;
  private final boolean wholeRows;
  private final WantedColumns wanted;

  Ingestion(TableConfig table, Schema schema) {
    config = Objects.requireNonNullElseGet(table.getIngestionConfig(), IngestionConfig::new);
    schemaColumns = new TreeSet<>(schema.getPhysicalColumnNames());
    boolean reshapes = false;
    for (RecordTransformer step : RecordTransformerUtils.getDefaultTransformers(table, schema)) {
      if (step instanceof DataTypeTransformer) {
        // This step and those after it are taken column by column.
        break;
      }
      transformers.add(step);
      if (step instanceof ExpressionTransformer) {
        ExpressionTransformerUtils.getTopologicallySortedExpressions(table, schema)
            .forEach((column, function) -> argumentsByColumn.put(column, function.getArguments()));
        argumentsByColumn.values().forEach(arguments::addAll);
        continue;
      }
      arguments.addAll(step.getInputColumns());
      if (step instanceof FilterTransformer) {
        filterArguments.addAll(step.getInputColumns());
      } else {
        reshapes = true;
      }
    }
    wholeRows = reshapes;
    Set<String> read = new HashSet<>(arguments);
    for (String path : nestedPaths()) {
      read.add(path.substring(0, (path + delimiter()).indexOf(delimiter())));
    }
    wanted = new WantedColumns(schema, schemaColumns, computed(), read, wholeRows);
  }

  public List<RecordTransformer> transformers() {
    return transformers;
  }

  public WantedColumns wanted() {
    return wanted;
  }

  /** The schema's columns, without those of timestamp indexes. */
  public Set<String> schemaColumns() {
    return schemaColumns;
  }

  /** The columns that have a transform function. */
  public Set<String> computed() {
    return argumentsByColumn.keySet();
  }

  /** Every column that a step reads. */
  public Set<String> arguments() {
    return arguments;
  }

  public @Nullable List<String> argumentsOf(String column) {
    return argumentsByColumn.get(column);
  }

  public List<String> filterArguments() {
    return filterArguments;
  }

  /** Whether some step may read or write columns that it does not name. */
  public boolean needsWholeRows() {
    return wholeRows;
  }

  /** Whether the table takes rows of any shape, so that no column is expected. */
  public boolean conformsSchema() {
    return config.getSchemaConformingTransformerConfig() != null;
  }

  public boolean unnests() {
    ComplexTypeConfig complex = config.getComplexTypeConfig();
    return complex != null
        && complex.getFieldsToUnnest() != null
        && !complex.getFieldsToUnnest().isEmpty();
  }

  /** What joins the names of a struct and its field when they are flattened. */
  public String delimiter() {
    ComplexTypeConfig complex = config.getComplexTypeConfig();
    return complex == null || complex.getDelimiter() == null ? "." : complex.getDelimiter();
  }

  /** The paths into the input's structs that flattening may turn into a column that is used. */
  public Set<String> nestedPaths() {
    ComplexTypeConfig complex = config.getComplexTypeConfig();
    if (complex == null) {
      return Set.of();
    }
    Set<String> used = new TreeSet<>(schemaColumns);
    used.addAll(arguments);
    Set<String> paths = new TreeSet<>(used);
    Map<String, String> renames =
        Objects.requireNonNullElse(complex.getPrefixesToRename(), Map.of());
    renames.forEach(
        (before, after) -> {
          for (String name : used) {
            if (name.startsWith(after)) {
              paths.add(before + name.substring(after.length()));
            }
          }
        });
    return paths;
  }
}
