package io.pinotext.spi.widening;

import java.nio.charset.StandardCharsets;
import java.util.TreeMap;
import java.util.UUID;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.Schema;

/**
 * Names the part of a schema that decides answers. A broker sends its fingerprint with each query,
 * and a server whose own differs reads the schema again before it answers.
 */
public final class SchemaFingerprint {
  /** The query option that carries the broker's fingerprint. */
  public static final String QUERY_OPTION = "pinotExtSchema";

  private SchemaFingerprint() {}

  /** Takes time in proportion to the number of columns, so keep the result with the schema. */
  public static String of(Schema schema) {
    StringBuilder text = new StringBuilder().append(schema.isEnableColumnBasedNullHandling());
    for (FieldSpec column : new TreeMap<>(schema.getFieldSpecMap()).values()) {
      // Brokers and servers each add columns of their own, all named so.
      if (!column.getName().startsWith("$")) {
        text.append('\0').append(column.getName());
        text.append('\0').append(TypeChange.typeOf(column));
        text.append('\0').append(column.getDefaultNullValueString());
        text.append('\0').append(column.isNullable()).append(column.isAllowTrailingZeros());
      }
    }
    UUID digest = UUID.nameUUIDFromBytes(text.toString().getBytes(StandardCharsets.UTF_8));
    return Long.toHexString(digest.getMostSignificantBits() ^ digest.getLeastSignificantBits());
  }
}
