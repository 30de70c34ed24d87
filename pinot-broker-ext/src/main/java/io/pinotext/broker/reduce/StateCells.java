package io.pinotext.broker.reduce;

import java.util.EnumSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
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
  private final Map<StateForm, Conversion> conversions;

  StateCells(DataTable response, int index, Map<StateForm, Conversion> conversions) {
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

  @Override
  public @Nullable Object value(int row) {
    CustomObject state = response.getCustomObject(row, index);
    StateForm form = state == null ? null : StateForm.of(state);
    Conversion conversion = form == null ? null : conversions.get(form);
    if (state == null || form == null || conversion == null || StateForm.isEmpty(state)) {
      return state;
    }
    return form.convert(state, conversion, Objects.requireNonNull(form.holding(conversion.to())));
  }

  @Override
  public @Nullable RoaringBitmap nulls() {
    return response.getNullRowIds(index);
  }

  /** Whether an old state holds a missing value. */
  boolean holdsMissing() {
    boolean[] found = {false};
    for (int row = 0; row < response.getNumberOfRows() && !found[0]; row++) {
      CustomObject state = response.getCustomObject(row, index);
      StateForm form = state == null ? null : StateForm.of(state);
      Conversion conversion = form == null ? null : conversions.get(form);
      if (state != null && form != null && conversion != null) {
        form.forEach(state, (value, count) -> found[0] |= value.equals(conversion.marker()));
      }
    }
    return found[0];
  }
}
