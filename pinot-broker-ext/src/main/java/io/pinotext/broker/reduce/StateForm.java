package io.pinotext.broker.reduce;

import it.unimi.dsi.fastutil.objects.ObjectOpenHashSet;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.ObjLongConsumer;
import org.apache.pinot.common.CustomObject;
import org.apache.pinot.core.common.ObjectSerDeUtils;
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

  private static int sizeOf(CustomObject state) {
    return state.getBuffer().getInt(state.getBuffer().position());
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

  /** Rewrites a numeric state in the target's form: of LONG, DOUBLE or STRING values. */
  CustomObject convert(CustomObject state, Conversion conversion, StateForm target) {
    if (target == STRING_SET) {
      Set<Object> texts = new ObjectOpenHashSet<>(sizeOf(state));
      forEach(state, (value, count) -> texts.add(conversion.apply(value)));
      return new CustomObject(
          target.tag, ByteBuffer.wrap(ObjectSerDeUtils.serialize(texts, target.tag)));
    }
    int entrySize = counted ? 2 * Long.BYTES : Long.BYTES;
    ByteBuffer out = ByteBuffer.allocate(Integer.BYTES + sizeOf(state) * entrySize).putInt(0);
    // A set drops repeats as Pinot reads it, but the counts of equal values must be added up.
    if (counted && (conversion.mayRound() || conversion.movesMissing())) {
      Map<Object, Long> counts = new LinkedHashMap<>();
      forEach(state, (value, count) -> counts.merge(conversion.apply(value), count, Long::sum));
      counts.forEach((value, count) -> writeEntry(out, value, count));
    } else {
      convertEntries(state.getBuffer().duplicate(), conversion, target, out);
    }
    out.putInt(0, (out.position() - Integer.BYTES) / entrySize);
    return new CustomObject(target.tag, out.flip());
  }

  private void convertEntries(
      ByteBuffer in, Conversion conversion, StateForm target, ByteBuffer out) {
    for (int left = in.getInt(); left > 0; left--) {
      if (valueType == DataType.FLOAT) {
        out.putDouble(conversion.floatToDouble(in.getFloat()));
      } else {
        long value = valueType == DataType.INT ? in.getInt() : in.getLong();
        if (target.valueType == DataType.LONG) {
          out.putLong(conversion.toLong(value));
        } else {
          out.putDouble(conversion.toDouble(value));
        }
      }
      if (counted) {
        out.putLong(in.getLong());
      }
    }
  }

  private void writeEntry(ByteBuffer out, Object value, long count) {
    if (value instanceof Long) {
      out.putLong((Long) value);
    } else {
      out.putDouble((Double) value);
    }
    if (counted) {
      out.putLong(count);
    }
  }
}
