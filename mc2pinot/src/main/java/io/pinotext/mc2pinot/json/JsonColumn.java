package io.pinotext.mc2pinot.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.pinotext.mc2pinot.columns.ColumnBuilder;
import io.pinotext.mc2pinot.columns.Numbers;
import io.pinotext.mc2pinot.columns.Texts;
import io.pinotext.mc2pinot.columns.Values;
import io.pinotext.mc2pinot.read.SourceColumn;
import io.pinotext.mc2pinot.read.SourceType;
import io.pinotext.mc2pinot.read.WantedColumn;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.jspecify.annotations.Nullable;

/**
 * Collects one key's values over a batch. They go into primitive arrays for as long as they have
 * the type that the table's column suggests, and are boxed from the first that has another.
 */
final class JsonColumn {
  private final WantedColumn wanted;
  private final @Nullable SourceType type;
  private @Nullable ColumnBuilder builder;
  private @Nullable Object[] objects = new Object[0];

  JsonColumn(WantedColumn wanted) {
    this.wanted = wanted;
    type = wanted.transformed() || wanted.type() == null ? null : expected(wanted.type());
    restart(type == null ? null : newValues(type));
  }

  private static @Nullable SourceType expected(DataType target) {
    return switch (target) {
      case INT, LONG, TIMESTAMP -> SourceType.LONG;
      case FLOAT, DOUBLE -> SourceType.DOUBLE;
      case BOOLEAN -> SourceType.BOOLEAN;
      case STRING -> SourceType.TEXT;
      default -> null;
    };
  }

  private static Values newValues(SourceType type) {
    return type.kind() == SourceType.Kind.TEXT ? new Texts(16, 256) : new Numbers(16);
  }

  private void restart(@Nullable Values values) {
    builder = values == null ? null : new ColumnBuilder(values, wanted.multiValue());
    objects = new Object[0];
  }

  List<String> names() {
    return wanted.names();
  }

  /** Reads the value that follows the parser's key. */
  void read(JsonParser parser, int row) throws IOException {
    JsonToken token = parser.nextToken();
    ColumnBuilder typed = builder;
    if (typed != null) {
      if (token == JsonToken.VALUE_NULL) {
        return;
      }
      typed.padTo(row);
      if (wanted.multiValue() && token == JsonToken.START_ARRAY) {
        readList(parser, row, typed);
        return;
      }
      if (add(parser, token, typed.values())) {
        typed.endRow();
        return;
      }
      box();
    }
    boolean keepsScale = wanted.type() == DataType.BIG_DECIMAL && !wanted.transformed();
    boolean fraction = token == JsonToken.VALUE_NUMBER_FLOAT && !parser.isNaN();
    set(row, keepsScale && fraction ? parser.getDecimalValue() : JsonValues.read(parser));
  }

  private void readList(JsonParser parser, int row, ColumnBuilder typed) throws IOException {
    JsonToken token = parser.nextToken();
    while (token == JsonToken.VALUE_NULL || add(parser, token, typed.values())) {
      token = parser.nextToken();
    }
    typed.endRow();
    if (token != JsonToken.END_ARRAY) {
      box();
      List<@Nullable Object> elements = new ArrayList<>();
      if (objects[row] instanceof Object[] first) {
        Collections.addAll(elements, first);
      }
      set(row, JsonValues.restOfList(parser, elements));
    }
  }

  /** Boxes what has been read, after which a row may be read again. */
  void box() {
    if (builder != null) {
      objects = new SourceColumn.Typed(builder.build(), requireNonNull(type)).objects();
      builder = null;
    }
  }

  private void set(int row, @Nullable Object value) {
    if (row >= objects.length) {
      objects = Arrays.copyOf(objects, Math.max(16, 2 * row));
    }
    objects[row] = value;
  }

  private boolean add(JsonParser parser, JsonToken token, Values values) throws IOException {
    if (values instanceof Texts texts) {
      return token == JsonToken.VALUE_STRING && addText(parser, texts);
    }
    SourceType.Kind kind = requireNonNull(type).kind();
    if (kind == SourceType.Kind.INTEGER
        && token == JsonToken.VALUE_NUMBER_INT
        && parser.getNumberType() != JsonParser.NumberType.BIG_INTEGER) {
      ((Numbers) values).add(parser.getLongValue());
    } else if (kind == SourceType.Kind.DOUBLE && token.isNumeric()) {
      double value = parser.getDoubleValue();
      if (Double.isInfinite(value)) {
        return false;
      }
      ((Numbers) values).add(Double.doubleToRawLongBits(value));
    } else if (kind == SourceType.Kind.BOOLEAN && token.isBoolean()) {
      ((Numbers) values).add(token == JsonToken.VALUE_TRUE ? 1 : 0);
    } else {
      return false;
    }
    return true;
  }

  private static boolean addText(JsonParser parser, Texts texts) throws IOException {
    char[] chars = parser.getTextCharacters();
    int from = parser.getTextOffset();
    int length = parser.getTextLength();
    int start = texts.extend(length);
    byte[] bytes = texts.bytes();
    int seen = 0;
    for (int i = 0; i < length; i++) {
      seen |= chars[from + i];
      bytes[start + i] = (byte) chars[from + i];
    }
    if (seen < 0x80) {
      return true;
    }
    texts.truncate(texts.size() - 1);
    String text = parser.getText();
    byte[] encoded = text.getBytes(UTF_8);
    // Half of a surrogate pair would turn into a question mark.
    if (seen >= Character.MIN_SURROGATE && !new String(encoded, UTF_8).equals(text)) {
      return false;
    }
    texts.add(encoded);
    return true;
  }

  /** The batch's rows. The next batch starts empty. */
  SourceColumn finish(int rows) {
    ColumnBuilder typed = builder;
    if (typed == null) {
      SourceColumn boxed = new SourceColumn.Boxed(Arrays.copyOf(objects, rows));
      restart(type == null ? null : newValues(type));
      return boxed;
    }
    typed.padTo(rows);
    int size = typed.values().size();
    restart(typed.values().emptyLike(size + size / 32));
    return new SourceColumn.Typed(typed.build(), requireNonNull(type));
  }
}
