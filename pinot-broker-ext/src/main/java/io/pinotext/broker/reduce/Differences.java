package io.pinotext.broker.reduce;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.apache.pinot.common.datatable.DataTable;
import org.apache.pinot.common.utils.DataSchema;
import org.apache.pinot.common.utils.DataSchema.ColumnDataType;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.Schema;

/** The tests that every query goes through, so they read next to nothing but schemas. */
final class Differences {
  private Differences() {}

  /**
   * Whether Pinot would drop one of these responses, or may fail to merge it, or merge it wrongly.
   */
  static boolean among(List<DataTable> responses, Shape shape) {
    if (inColumns(responses, shape)) {
      return true;
    }
    DataSchema first = responses.get(0).getDataSchema();
    for (int i = 0; i < first.size() && responses.size() > 1; i++) {
      if (first.getColumnDataType(i) == ColumnDataType.OBJECT) {
        Set<StateForm> forms = EnumSet.noneOf(StateForm.class);
        for (DataTable response : responses) {
          forms.addAll(StateCells.formsIn(response, i, 1));
        }
        if (forms.size() > 1) {
          return true;
        }
      }
    }
    return false;
  }

  static boolean inColumns(List<DataTable> responses, Shape shape) {
    DataSchema first = responses.get(0).getDataSchema();
    for (DataTable response : responses) {
      DataSchema other = response.getDataSchema();
      if (!Arrays.equals(first.getColumnDataTypes(), other.getColumnDataTypes())
          || (shape == Shape.STAR
              && !Arrays.equals(first.getColumnNames(), other.getColumnNames()))) {
        return true;
      }
    }
    return false;
  }

  static FieldSpec.DataType dataTypeOf(ColumnDataType type) {
    return type == ColumnDataType.MAP ? FieldSpec.DataType.MAP : type.toDataType();
  }

  /** Whether the response holds one of the table's columns in another type. */
  static boolean from(Schema table, DataSchema response, Shape shape) {
    for (int i = 0; i < response.size(); i++) {
      FieldSpec declared = table.getFieldSpecFor(response.getColumnName(i));
      ColumnDataType type = response.getColumnDataType(i);
      if (declared != null
          && type != ColumnDataType.OBJECT
          && (dataTypeOf(type) != declared.getDataType()
              || (shape != Shape.GROUPS && type.isArray() == declared.isSingleValueField()))) {
        return true;
      }
    }
    return false;
  }
}
