package io.pinotext.mc2pinot.read;

import com.google.common.base.Utf8;
import io.pinotext.mc2pinot.columns.Numbers;
import io.pinotext.mc2pinot.columns.StoredValues;
import io.pinotext.mc2pinot.columns.Texts;
import io.pinotext.mc2pinot.columns.Values;
import org.apache.pinot.spi.data.FieldSpec.DataType;

/** What the primitives of an input column mean. */
public record SourceType(Kind kind, Boxer boxer) {
  /** Says which Pinot types hold the primitives just as they are. */
  public enum Kind {
    INTEGER,
    BOOLEAN,
    FLOAT,
    DOUBLE,
    TEXT,
    BINARY,
    OTHER
  }

  /** Turns one value into an object that {@link SourceColumn#objects} lists. */
  @FunctionalInterface
  public interface Boxer {
    Object box(Values values, int index);
  }

  public static final SourceType INT = stored(Kind.INTEGER, DataType.INT);
  public static final SourceType LONG = stored(Kind.INTEGER, DataType.LONG);
  public static final SourceType FLOAT = stored(Kind.FLOAT, DataType.FLOAT);
  public static final SourceType DOUBLE = stored(Kind.DOUBLE, DataType.DOUBLE);
  public static final SourceType BINARY = stored(Kind.BINARY, DataType.BYTES);
  public static final SourceType TEXT = new SourceType(Kind.TEXT, SourceType::text);
  public static final SourceType BOOLEAN =
      new SourceType(Kind.BOOLEAN, (values, index) -> ((Numbers) values).get(index) != 0);

  private static SourceType stored(Kind kind, DataType type) {
    return new SourceType(kind, (values, index) -> StoredValues.get(type, values, index));
  }

  /** Text that is not UTF-8 stays bytes, so that it is refused instead of being mangled. */
  private static Object text(Values values, int index) {
    Texts texts = (Texts) values;
    return Utf8.isWellFormed(texts.bytes(), texts.start(index), texts.length(index))
        ? texts.string(index)
        : texts.copy(index);
  }
}
