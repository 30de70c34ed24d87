package io.pinotext.broker.reduce;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.pinot.common.CustomObject;
import org.apache.pinot.common.datatable.DataTable;
import org.apache.pinot.common.request.context.ExpressionContext;
import org.apache.pinot.common.utils.DataSchema;
import org.apache.pinot.common.utils.DataSchema.ColumnDataType;
import org.apache.pinot.core.query.request.context.QueryContext;
import org.roaringbitmap.RoaringBitmap;

/** The groups of responses that have the same columns. */
final class Groups {
  private Groups() {}

  /** Whether some group has states of different forms, which Pinot would then try to merge. */
  static boolean mixStates(QueryContext query, List<DataTable> responses) {
    List<ExpressionContext> groupBy = query.getGroupByExpressions();
    int keys = groupBy == null ? 0 : groupBy.size();
    DataSchema columns = responses.get(0).getDataSchema();
    return IntStream.range(keys, columns.size())
        .filter(column -> columns.getColumnDataType(column) == ColumnDataType.OBJECT)
        .anyMatch(column -> mixStates(responses, keys, column));
  }

  private static boolean mixStates(List<DataTable> responses, int keys, int column) {
    Map<List<Object>, StateForm> forms = new HashMap<>();
    for (DataTable response : responses) {
      IntFunction<List<Object>> keyOf = keysOf(response, keys);
      for (int row = 0; row < response.getNumberOfRows(); row++) {
        CustomObject state = response.getCustomObject(row, column);
        StateForm form = state == null ? null : StateForm.of(state);
        if (state != null && form != null && !StateForm.isEmpty(state)) {
          StateForm other = forms.put(keyOf.apply(row), form);
          if (other != null && other != form) {
            return true;
          }
        }
      }
    }
    return false;
  }

  private static IntFunction<List<Object>> keysOf(DataTable response, int keys) {
    List<IntFunction<Object>> readers = new ArrayList<>();
    for (int key = 0; key < keys; key++) {
      IntFunction<Object> reader = ConvertedCells.readerOf(response, key);
      RoaringBitmap nulls = response.getNullRowIds(key);
      readers.add(
          row -> nulls != null && nulls.contains(row) ? Optional.empty() : reader.apply(row));
    }
    return row -> readers.stream().map(reader -> reader.apply(row)).collect(Collectors.toList());
  }
}
