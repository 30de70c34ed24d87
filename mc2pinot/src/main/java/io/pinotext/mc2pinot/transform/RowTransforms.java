package io.pinotext.mc2pinot.transform;

import io.pinotext.mc2pinot.failure.BackfillException;
import io.pinotext.mc2pinot.input.InputTally;
import io.pinotext.mc2pinot.read.SourceBatch;
import io.pinotext.mc2pinot.read.SourceColumn;
import io.pinotext.mc2pinot.table.Ingestion;
import io.pinotext.mc2pinot.table.Table;
import io.pinotext.mc2pinot.table.TableProblems;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.pinot.segment.local.segment.creator.TransformPipeline;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.recordtransformer.RecordTransformer;
import org.jspecify.annotations.Nullable;

/**
 * Runs Pinot's own transformers over a batch. Only the columns that they touch are turned into
 * rows; the others stay in their arrays and merely lose the rows that the filter drops.
 */
public final class RowTransforms {
  private final Table table;
  private final Ingestion ingestion;
  private final TransformPipeline pipeline;
  private final TransformValues values;
  private final List<FieldSpec> outputs = new ArrayList<>();
  private final Set<String> namesSeen = new HashSet<>();
  private long unnested;
  private long filtered;

  public RowTransforms(Table table) {
    this.table = table;
    ingestion = table.ingestion();
    List<RecordTransformer> steps = new ArrayList<>(ingestion.transformers());
    steps.add(new SchemaDemand(List.copyOf(ingestion.schemaColumns())));
    pipeline = new TransformPipeline(table.config().getTableName(), steps);
    values = new TransformValues(ingestion);
    for (String column : ingestion.schemaColumns()) {
      if (ingestion.needsWholeRows() || ingestion.computed().contains(column)) {
        outputs.add(table.schema().getFieldSpecFor(column));
      }
    }
  }

  /** Tells earlier steps which columns are kept: unnesting drops a list that nothing asks for. */
  private record SchemaDemand(List<String> columns) implements RecordTransformer {
    @Override
    public Collection<String> getInputColumns() {
      return columns;
    }

    @Override
    public List<GenericRow> transform(List<GenericRow> rows) {
      return rows;
    }
  }

  private record Input(String name, @Nullable Object[] rows, boolean text) {}

  public SourceBatch apply(SourceBatch batch) {
    List<Input> inputs = inputs(batch);
    List<List<@Nullable Object>> results = new ArrayList<>();
    outputs.forEach(field -> results.add(new ArrayList<>(batch.rows())));
    IntArrayList origins = new IntArrayList(batch.rows());
    GenericRow row = new GenericRow();
    for (int i = 0; i < batch.rows(); i++) {
      row.clear();
      values.startRow();
      for (Input input : inputs) {
        row.putValue(input.name(), values.toPinot(input.name(), input.rows()[i], input.text()));
      }
      for (GenericRow result : process(row, batch, i)) {
        origins.add(i);
        for (int output = 0; output < outputs.size(); output++) {
          FieldSpec field = outputs.get(output);
          results.get(output).add(values.fromPinot(result.getValue(field.getName()), field));
        }
        if (ingestion.needsWholeRows()) {
          noteNames(result);
        }
      }
    }
    return assemble(batch, origins.toIntArray(), results);
  }

  private List<Input> inputs(SourceBatch batch) {
    List<Input> inputs = new ArrayList<>();
    batch
        .columns()
        .forEach(
            (name, column) -> {
              if (ingestion.needsWholeRows()
                  || ingestion.arguments().contains(name)
                  || ingestion.computed().contains(name)) {
                FieldSpec field = table.schema().getFieldSpecFor(name);
                boolean text =
                    field != null && field.getDataType().getStoredType() == DataType.STRING;
                inputs.add(new Input(name, column.objects(), text));
              }
            });
    return inputs;
  }

  private List<GenericRow> process(GenericRow row, SourceBatch batch, int index) {
    TransformPipeline.Result result;
    try {
      result = pipeline.processRow(row);
    } catch (RuntimeException e) {
      String step = String.valueOf(e.getMessage()).replace("Caught exception", "a failure");
      throw new BackfillException(
          BackfillException.Category.DATA,
          "%s: %s: %s.".formatted(batch.place().apply(index), step, TableProblems.reason(e)),
          "Correct the data or the ingestion config, or set ingestionConfig.continueOnError.",
          e);
    }
    int outcomes = result.getTransformedRows().size() + result.getSkippedRowCount();
    if (outcomes == 0) {
      throw BackfillException.data(
          batch.place().apply(index) + " was dropped by a transform, not by the table's filter.",
          "Correct the row, or turn ingestionConfig.continueOnError off to see the cause.");
    }
    unnested += outcomes - 1;
    filtered += result.getSkippedRowCount();
    return result.getTransformedRows();
  }

  private void noteNames(GenericRow result) {
    for (Map.Entry<String, Object> entry : result.getFieldToValueMap().entrySet()) {
      if (!ingestion.computed().contains(entry.getKey()) && !ingestion.conformsSchema()) {
        namesSeen.add(entry.getKey());
        Object value = entry.getValue();
        if (value == null || (value instanceof Object[] list && list.length == 0)) {
          namesSeen.add(entry.getKey() + ingestion.delimiter());
        }
      }
    }
  }

  private SourceBatch assemble(
      SourceBatch batch, int[] origins, List<List<@Nullable Object>> results) {
    Map<String, SourceColumn> columns = new HashMap<>();
    for (int output = 0; output < outputs.size(); output++) {
      columns.put(
          outputs.get(output).getName(), new SourceColumn.Boxed(results.get(output).toArray()));
    }
    for (String name : ingestion.schemaColumns()) {
      SourceColumn column = batch.columns().get(name);
      if (column != null && !columns.containsKey(name)) {
        columns.put(name, origins.length == batch.rows() ? column : column.select(origins));
      }
    }
    return new SourceBatch(origins.length, columns, row -> batch.place().apply(origins[row]));
  }

  /** What the transforms did so far. It counts no row as read. */
  public InputTally tally() {
    return new InputTally(0, unnested, filtered, namesSeen);
  }
}
