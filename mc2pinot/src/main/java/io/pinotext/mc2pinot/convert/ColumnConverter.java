package io.pinotext.mc2pinot.convert;

import io.pinotext.mc2pinot.columns.Column;
import io.pinotext.mc2pinot.columns.ColumnBuilder;
import io.pinotext.mc2pinot.columns.StoredValues;
import io.pinotext.mc2pinot.columns.Values;
import io.pinotext.mc2pinot.read.SourceBatch;
import io.pinotext.mc2pinot.read.SourceColumn;
import io.pinotext.mc2pinot.read.SourceType;
import io.pinotext.mc2pinot.table.Table;
import java.time.ZoneId;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.jspecify.annotations.Nullable;

/**
 * Gives an input column the type of a schema column. Where it can, it converts the list of values
 * rather than the rows, so a dictionary is converted once. If any of them is null or unfit, which
 * matters only when a row uses it, it goes row by row.
 */
final class ColumnConverter {
  private final FieldSpec field;
  private final DataType storedType;
  private final ValueConverter rules;
  private final boolean allowsNull;
  private final boolean continuesOnError;
  private @Nullable Values lastSource;
  private @Nullable Values lastConverted;

  ColumnConverter(FieldSpec field, Table table, ZoneId zone) {
    this.field = field;
    storedType = field.getDataType().getStoredType();
    rules = new ValueConverter(field, table, zone);
    TimeColumn time = rules.timeColumn();
    allowsNull = time == null || time.allowsNull();
    continuesOnError = table.continuesOnError();
  }

  boolean allowsNull() {
    return allowsNull;
  }

  Column convert(SourceBatch batch) {
    SourceColumn source = batch.columns().get(field.getName());
    Column column = source instanceof SourceColumn.Typed typed ? convertValues(typed) : null;
    if (column == null) {
      column = convertRows(source == null ? new Object[0] : source.objects(), batch);
    }
    if (!allowsNull && !column.nulls().isEmpty()) {
      throw TimeColumn.nullTime()
          .at(batch.place().apply(column.nulls().nextSetBit(0)), field.getName());
    }
    return column;
  }

  private @Nullable Column convertValues(SourceColumn.Typed source) {
    Column column = source.column();
    if (column.values() != lastSource) {
      lastSource = column.values();
      lastConverted = convertEach(column.values(), source.type());
    }
    if (lastConverted == null) {
      return null;
    }
    int[] starts = field.isSingleValueField() ? null : column.starts();
    return new Column(column.rows(), column.nulls(), starts, column.ids(), lastConverted);
  }

  private @Nullable Values convertEach(Values values, SourceType type) {
    if (ReadyValues.test(values, type.kind(), field.getDataType(), rules)) {
      return values;
    }
    Values converted = StoredValues.create(storedType, values.size());
    try {
      for (int i = 0; i < values.size() && converted.size() == i; i++) {
        rules.add(type.boxer().box(values, i), converted);
      }
    } catch (UnfitValue unfit) {
      return null;
    }
    return converted.size() == values.size() ? converted : null;
  }

  private Column convertRows(@Nullable Object[] rows, SourceBatch batch) {
    int present = 0;
    for (Object value : rows) {
      present += value == null ? 0 : 1;
    }
    ColumnBuilder builder =
        new ColumnBuilder(StoredValues.create(storedType, present), !field.isSingleValueField());
    for (int row = 0; row < rows.length; row++) {
      Object value = rows[row];
      try {
        if (value != null) {
          rules.addRow(value, builder.values());
        }
      } catch (UnfitValue unfit) {
        if (!continuesOnError || !unfit.isTolerable()) {
          throw unfit.at(batch.place().apply(row), field.getName());
        }
        builder.abandonRow();
      }
      builder.endRow();
    }
    builder.padTo(batch.rows());
    return builder.build();
  }
}
