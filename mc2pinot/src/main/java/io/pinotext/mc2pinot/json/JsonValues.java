package io.pinotext.mc2pinot.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a JSON value as the objects that Pinot's transforms expect. */
final class JsonValues {
  /** Any decimal of this many digits survives a trip through a double. */
  private static final int SAFE_DIGITS = 15;

  private JsonValues() {}

  /** The value that starts at the parser's token. */
  static @Nullable Object read(JsonParser parser) throws IOException {
    return switch (parser.currentToken()) {
      case VALUE_STRING -> parser.getText();
      case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
      case VALUE_NUMBER_INT ->
          parser.getNumberType() == JsonParser.NumberType.BIG_INTEGER
              ? parser.getDecimalValue()
              : parser.getNumberValue();
      case VALUE_NUMBER_FLOAT -> fraction(parser);
      case START_ARRAY -> {
        parser.nextToken();
        yield restOfList(parser, new ArrayList<>());
      }
      case START_OBJECT -> {
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
          parser.nextToken();
          map.put(key, read(parser));
        }
        yield map;
      }
      default -> null;
    };
  }

  /** The elements so far, and those from the parser's token to the end of the list. */
  static Object[] restOfList(JsonParser parser, List<@Nullable Object> elements)
      throws IOException {
    for (; parser.currentToken() != JsonToken.END_ARRAY; parser.nextToken()) {
      elements.add(read(parser));
    }
    return elements.toArray();
  }

  /** A Double, as Pinot's reader gives, unless that would lose a digit. */
  private static Number fraction(JsonParser parser) throws IOException {
    if (parser.isNaN()) {
      return parser.getDoubleValue();
    }
    String text = parser.getText();
    double nearest = parser.getDoubleValue();
    double magnitude = Math.abs(nearest);
    boolean ordinary = magnitude < 0x1p53 && magnitude >= Double.MIN_NORMAL;
    if (ordinary && text.length() <= SAFE_DIGITS + 1) {
      return nearest;
    }
    BigDecimal exact = new BigDecimal(text);
    boolean same =
        exact.signum() == 0 || (ordinary && BigDecimal.valueOf(nearest).compareTo(exact) == 0);
    return same ? (Number) nearest : exact;
  }
}
