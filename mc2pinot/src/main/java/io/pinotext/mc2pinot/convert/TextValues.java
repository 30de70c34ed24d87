package io.pinotext.mc2pinot.convert;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import com.google.common.base.Utf8;
import io.pinotext.mc2pinot.read.JsonText;
import io.pinotext.mc2pinot.read.Nested;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.Map;
import java.util.UUID;
import org.apache.pinot.segment.local.utils.SanitizationTransformerUtils;
import org.apache.pinot.segment.local.utils.SanitizationTransformerUtils.SanitizedColumnInfo;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.FieldSpec.MaxLengthExceedStrategy;
import org.apache.pinot.spi.utils.BigDecimalUtils;
import org.apache.pinot.spi.utils.JsonUtils;
import org.jspecify.annotations.Nullable;

/** Converts to one STRING, JSON or BYTES column, and holds values to its length limit. */
final class TextValues {
  /** Reads text that is one JSON value and nothing more. */
  static final ObjectReader WHOLE_JSON =
      JsonUtils.READER_WITH_BIG_DECIMAL.with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  private final FieldSpec field;
  private final @Nullable SanitizedColumnInfo limits;
  private final int mostLength;

  TextValues(FieldSpec field) {
    this.field = field;
    limits = SanitizationTransformerUtils.getSanitizedColumnInfo(field);
    boolean unlimited =
        field.getEffectiveMaxLengthExceedStrategy() == MaxLengthExceedStrategy.NO_ACTION;
    mostLength = unlimited ? Integer.MAX_VALUE : field.getEffectiveMaxLength();
  }

  int mostLength() {
    return mostLength;
  }

  static String decode(byte[] bytes) {
    if (!Utf8.isWellFormed(bytes)) {
      String start = HexFormat.of().formatHex(bytes, 0, Math.min(bytes.length, 32));
      throw UnfitValue.tolerable("0x" + start, "is not UTF-8");
    }
    return new String(bytes, UTF_8);
  }

  Object toText(Object value) {
    String text;
    if (value instanceof BigDecimal decimal) {
      text = NumberValues.toStoredDecimal(decimal, true).toPlainString();
    } else if (value instanceof String || value instanceof Number) {
      text = value.toString();
    } else {
      text =
          value instanceof Map || Nested.elements(value) != null
              ? JsonText.of(value)
              : value.toString();
    }
    return limit(wellFormed(text));
  }

  /** Text that is JSON is taken as JSON, in Pinot's compact form. Any other becomes a string. */
  Object toJson(Object value) {
    String json = value instanceof String text ? compact(text) : null;
    return limit(wellFormed(json == null ? JsonText.of(value) : json));
  }

  private static @Nullable String compact(String text) {
    try {
      JsonNode tree = WHOLE_JSON.readTree(text);
      return tree.isMissingNode() ? null : tree.toString();
    } catch (JsonProcessingException notJson) {
      return null;
    }
  }

  Object toBytes(Object value) {
    if (value instanceof byte[] bytes) {
      return limit(bytes);
    }
    if (value instanceof BigDecimal decimal) {
      return limit(BigDecimalUtils.serialize(NumberValues.toStoredDecimal(decimal, true)));
    }
    if (value instanceof UUID) {
      return toBytes(value.toString().replace("-", ""));
    }
    try {
      return limit(HexFormat.of().parseHex(value instanceof String text ? text.trim() : "?"));
    } catch (IllegalArgumentException e) {
      throw UnfitValue.tolerable(value, "is neither binary nor hexadecimal text");
    }
  }

  private static String wellFormed(String text) {
    for (int at = 0; at < text.length(); ) {
      int codePoint = text.codePointAt(at);
      if (codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE) {
        throw UnfitValue.tolerable(text, "holds half of a surrogate pair");
      }
      at += Character.charCount(codePoint);
    }
    return text;
  }

  private Object limit(Object value) {
    int length = value instanceof String text ? text.length() : ((byte[]) value).length;
    boolean hasNul = value instanceof String text && text.indexOf('\0') >= 0;
    if (limits == null || (length <= mostLength && !hasNul)) {
      return value;
    }
    MaxLengthExceedStrategy chosen = field.getMaxLengthExceedStrategy();
    if (chosen == MaxLengthExceedStrategy.TRIM_LENGTH
        || chosen == MaxLengthExceedStrategy.SUBSTITUTE_DEFAULT_VALUE) {
      return requireNonNull(SanitizationTransformerUtils.sanitizeValue(limits, value)).getValue();
    }
    String permission = "set its maxLengthExceedStrategy to TRIM_LENGTH to have such values cut.";
    throw hasNul
        ? UnfitValue.intolerable(
            UnfitValue.show(value) + " holds a NUL character, at which Pinot would cut it",
            "Remove the character in the query, or in the schema " + permission)
        : UnfitValue.intolerable(
            "a value of length %d is over the column's maxLength of %d"
                .formatted(length, mostLength),
            "Raise the column's maxLength in the schema, or " + permission);
  }
}
