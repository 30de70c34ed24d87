package io.pinotext.broker.reduce;

import io.pinotext.spi.widening.DecimalStandIns;
import it.unimi.dsi.fastutil.objects.ObjectOpenHashSet;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.apache.pinot.common.CustomObject;
import org.apache.pinot.core.common.ObjectSerDeUtils;
import org.apache.pinot.spi.data.FieldSpec.DataType;

/** The rewrite of one form of aggregation state for a column's new type. */
final class StateConversion {
  private final StateForm from;
  private final StateForm target;
  private final Conversion conversion;

  StateConversion(StateForm from, StateForm target, Conversion conversion) {
    this.from = from;
    this.target = target;
    this.conversion = conversion;
  }

  /** Whether {@link #holdsFormless} can be true. */
  boolean isPartial() {
    return conversion.to() == DataType.BIG_DECIMAL;
  }

  boolean holdsFormless(CustomObject state) {
    return from.holds(state, value -> conversion.hasNoForm(value) || hasNoStandIn(value));
  }

  private boolean hasNoStandIn(Object value) {
    return target != StateForm.STRING_SET && Double.isNaN((Double) apply(value));
  }

  boolean holdsMissing(CustomObject state) {
    return from.holds(state, value -> value.equals(conversion.marker()));
  }

  private Object apply(Object value) {
    Object converted = conversion.apply(value);
    if (!(converted instanceof BigDecimal)) {
      return converted;
    }
    return target == StateForm.STRING_SET
        ? DecimalStandIns.textOf((BigDecimal) converted)
        : (Object) DecimalStandIns.doubleOf((BigDecimal) converted);
  }

  /** Rewrites a numeric state in the target's form: of LONG, DOUBLE or STRING values. */
  CustomObject convert(CustomObject state) {
    int size = StateForm.sizeOf(state);
    if (target == StateForm.STRING_SET) {
      Set<Object> texts = new ObjectOpenHashSet<>(size);
      from.forEach(state, (value, count) -> texts.add(apply(value)));
      return new CustomObject(
          target.tag(), ByteBuffer.wrap(ObjectSerDeUtils.serialize(texts, target.tag())));
    }
    int entrySize = from.isCounted() ? 2 * Long.BYTES : Long.BYTES;
    ByteBuffer out = ByteBuffer.allocate(Integer.BYTES + size * entrySize).putInt(0);
    // A set drops repeats as Pinot reads it, but the counts of equal values must be added up.
    if (isPartial() || (from.isCounted() && (conversion.mayRound() || conversion.movesMissing()))) {
      Map<Object, Long> counts = new LinkedHashMap<>();
      from.forEach(state, (value, count) -> counts.merge(apply(value), count, Long::sum));
      counts.forEach((value, count) -> writeEntry(out, value, count));
    } else {
      convertEntries(state.getBuffer().duplicate(), out);
    }
    out.putInt(0, (out.position() - Integer.BYTES) / entrySize);
    return new CustomObject(target.tag(), out.flip());
  }

  private void convertEntries(ByteBuffer in, ByteBuffer out) {
    for (int left = in.getInt(); left > 0; left--) {
      if (from.valueType() == DataType.FLOAT) {
        out.putDouble(conversion.floatToDouble(in.getFloat()));
      } else {
        long value = from.valueType() == DataType.INT ? in.getInt() : in.getLong();
        if (target.valueType() == DataType.LONG) {
          out.putLong(conversion.toLong(value));
        } else {
          out.putDouble(conversion.toDouble(value));
        }
      }
      if (from.isCounted()) {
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
    if (from.isCounted()) {
      out.putLong(count);
    }
  }
}
