package io.pinotext.broker.reduce;

import java.nio.ByteBuffer;
import java.util.function.ObjLongConsumer;
import java.util.function.Predicate;
import org.apache.pinot.common.CustomObject;
import org.apache.pinot.core.common.ObjectSerDeUtils.ObjectType;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.jspecify.annotations.Nullable;

/**
 * The aggregation states that hold a column's own values: the sets of the exact distinct functions
 * and the counts of MODE. A numeric one travels as its size and then its entries, and is rewritten
 * in that form, since building each hash table twice would double the reduce's work.
 */
enum StateForm {
  INT_SET(ObjectType.IntSet, DataType.INT, false),
  LONG_SET(ObjectType.LongSet, DataType.LONG, false),
  FLOAT_SET(ObjectType.FloatSet, DataType.FLOAT, false),
  DOUBLE_SET(ObjectType.DoubleSet, DataType.DOUBLE, false),
  STRING_SET(ObjectType.StringSet, DataType.STRING, false),
  BYTES_SET(ObjectType.BytesSet, DataType.BYTES, false),
  INT_COUNTS(ObjectType.Int2LongMap, DataType.INT, true),
  LONG_COUNTS(ObjectType.Long2LongMap, DataType.LONG, true),
  FLOAT_COUNTS(ObjectType.Float2LongMap, DataType.FLOAT, true),
  DOUBLE_COUNTS(ObjectType.Double2LongMap, DataType.DOUBLE, true);

  private static final StateForm[] ALL = values();

  private final int tag;
  private final DataType valueType;
  private final boolean counted;

  StateForm(ObjectType objectType, DataType valueType, boolean counted) {
    this.tag = objectType.getValue();
    this.valueType = valueType;
    this.counted = counted;
  }

  /** Null for every other kind of state. */
  static @Nullable StateForm of(CustomObject state) {
    for (StateForm form : ALL) {
      if (form.tag == state.getType()) {
        return form;
      }
    }
    return null;
  }

  /** An empty state has an arbitrary form, and Pinot merges it with any other. */
  static boolean isEmpty(CustomObject state) {
    return sizeOf(state) == 0;
  }

  static int sizeOf(CustomObject state) {
    return state.getBuffer().getInt(state.getBuffer().position());
  }

  int tag() {
    return tag;
  }

  boolean isCounted() {
    return counted;
  }

  DataType valueType() {
    return valueType;
  }

  /** The same kind of state for values of another type, if Pinot has one. */
  @Nullable StateForm holding(DataType type) {
    for (StateForm form : ALL) {
      if (form.counted == counted && form.valueType == type.getStoredType()) {
        return form;
      }
    }
    return null;
  }

  /** Passes each value of a numeric state on, with its count. */
  void forEach(CustomObject state, ObjLongConsumer<Object> action) {
    ByteBuffer entries = state.getBuffer().duplicate();
    for (int left = entries.getInt(); left > 0; left--) {
      Object value = readValue(entries);
      action.accept(value, counted ? entries.getLong() : 1);
    }
  }

  boolean holds(CustomObject state, Predicate<Object> test) {
    boolean[] found = {false};
    forEach(state, (value, count) -> found[0] |= test.test(value));
    return found[0];
  }

  private Object readValue(ByteBuffer entries) {
    if (valueType == DataType.INT) {
      return entries.getInt();
    }
    if (valueType == DataType.LONG) {
      return entries.getLong();
    }
    if (valueType == DataType.FLOAT) {
      return entries.getFloat();
    }
    return entries.getDouble();
  }
}
