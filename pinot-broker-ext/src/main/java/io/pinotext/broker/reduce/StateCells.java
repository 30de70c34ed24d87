package io.pinotext.broker.reduce;

import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import org.apache.pinot.common.CustomObject;
import org.apache.pinot.common.datatable.DataTable;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/**
 * A column of distinct sets or MODE counts, converted as it is read. Each group has its own form: a
 * server without the agent passes on whatever type the group's segments had.
 */
final class StateCells implements Cells {
  private final DataTable response;
  private final int index;
  private final Map<StateForm, StateConversion> conversions;

  StateCells(DataTable response, int index, Map<StateForm, StateConversion> conversions) {
    this.response = response;
    this.index = index;
    this.conversions = conversions;
  }

  /** The forms of a column's first states that hold values, up to the given number of states. */
  static Set<StateForm> formsIn(DataTable response, int index, int maxStates) {
    Set<StateForm> forms = EnumSet.noneOf(StateForm.class);
    for (int row = 0, seen = 0; row < response.getNumberOfRows() && seen < maxStates; row++) {
      CustomObject state = response.getCustomObject(row, index);
      if (state != null) {
        StateForm form = StateForm.of(state);
        if (form == null) {
          break;
        }
        if (!StateForm.isEmpty(state)) {
          forms.add(form);
          seen++;
        }
      }
    }
    return forms;
  }

  /** Null for a state that stays as it is. */
  private @Nullable StateConversion conversionOf(@Nullable CustomObject state) {
    StateForm form = state == null ? null : StateForm.of(state);
    return state == null || form == null || StateForm.isEmpty(state) ? null : conversions.get(form);
  }

  @Override
  public @Nullable Object value(int row) {
    CustomObject state = response.getCustomObject(row, index);
    StateConversion conversion = conversionOf(state);
    return state == null || conversion == null ? state : conversion.convert(state);
  }

  @Override
  public @Nullable RoaringBitmap nulls() {
    return response.getNullRowIds(index);
  }

  /** Whether any state that needs converting passes the test. */
  boolean holds(BiPredicate<StateConversion, CustomObject> test) {
    for (int row = 0; row < response.getNumberOfRows(); row++) {
      CustomObject state = response.getCustomObject(row, index);
      StateConversion conversion = conversionOf(state);
      if (conversion != null && test.test(conversion, state)) {
        return true;
      }
    }
    return false;
  }
}
