package io.pinotext.mc2pinot.convert;

import com.google.common.base.Utf8;
import io.pinotext.mc2pinot.columns.Numbers;
import io.pinotext.mc2pinot.columns.Texts;
import io.pinotext.mc2pinot.columns.Values;
import io.pinotext.mc2pinot.read.SourceType;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.jspecify.annotations.Nullable;

/**
 * Recognizes values that {@link ValueConverter} would give back unchanged, by a scan of their
 * arrays. Saying no is always safe.
 */
final class ReadyValues {
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long LOW_BITS = 0x0101_0101_0101_0101L;
  private static final long HIGH_BITS = 0x8080_8080_8080_8080L;

  private ReadyValues() {}

  static boolean test(Values values, SourceType.Kind kind, DataType type, ValueConverter rules) {
    TimeColumn time = rules.timeColumn();
    if (time != null && !(kind == SourceType.Kind.INTEGER && time.isContinuous())) {
      return false;
    }
    return switch (kind) {
      case INTEGER -> integers((Numbers) values, type, time);
      case BOOLEAN -> type == DataType.BOOLEAN || type == DataType.INT || type == DataType.LONG;
      case FLOAT ->
          type == DataType.FLOAT && floats((Numbers) values, Integer.MIN_VALUE, 0x7F80_0000L);
      case DOUBLE ->
          type == DataType.DOUBLE && floats((Numbers) values, Long.MIN_VALUE, 0x7FFL << 52);
      case TEXT, BINARY ->
          (type == DataType.STRING
                  ? isText((Texts) values)
                  : type == DataType.BYTES && kind == SourceType.Kind.BINARY)
              && fit((Texts) values, rules.mostLength());
      case OTHER -> false;
    };
  }

  private static boolean integers(Numbers numbers, DataType type, @Nullable TimeColumn time) {
    if (type != DataType.INT && type.getStoredType() != DataType.LONG) {
      return false;
    }
    if (numbers.size() == 0 || (type != DataType.INT && time == null)) {
      return true;
    }
    long min = Long.MAX_VALUE;
    long max = Long.MIN_VALUE;
    for (int i = 0; i < numbers.size(); i++) {
      min = Math.min(min, numbers.get(i));
      max = Math.max(max, numbers.get(i));
    }
    return (type != DataType.INT || (min == (int) min && max == (int) max))
        && (time == null || (time.passes(min) && time.passes(max)));
  }

  /** Whether there is neither a NaN nor a negative zero. */
  private static boolean floats(Numbers bits, long negativeZero, long infinity) {
    for (int i = 0; i < bits.size(); i++) {
      if (bits.get(i) == negativeZero || (bits.get(i) & ~negativeZero) > infinity) {
        return false;
      }
    }
    return true;
  }

  private static boolean fit(Texts texts, int mostLength) {
    for (int i = 0; i < texts.size(); i++) {
      if (texts.length(i) > mostLength) {
        return false;
      }
    }
    return true;
  }

  /** Whether every value is UTF-8 without a NUL. */
  private static boolean isText(Texts texts) {
    byte[] bytes = texts.bytes();
    int end = texts.totalLength();
    long nul = 0;
    long all = 0;
    int at = 0;
    for (; at <= end - Long.BYTES; at += Long.BYTES) {
      long word = (long) LONGS.get(bytes, at);
      nul |= (word - LOW_BITS) & ~word;
      all |= word;
    }
    for (; at < end; at++) {
      nul |= bytes[at] == 0 ? HIGH_BITS : 0;
      all |= bytes[at];
    }
    if ((nul & HIGH_BITS) != 0) {
      return false;
    }
    for (int i = 0; (all & HIGH_BITS) != 0 && i < texts.size(); i++) {
      if (!Utf8.isWellFormed(bytes, texts.start(i), texts.length(i))) {
        return false;
      }
    }
    return true;
  }
}
