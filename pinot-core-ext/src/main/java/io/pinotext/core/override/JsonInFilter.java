package io.pinotext.core.override;

import io.pinotext.segment.override.AddedDictionaries;
import org.apache.pinot.segment.spi.index.reader.Dictionary;
import org.apache.pinot.spi.data.FieldSpec;

/** Pinot answers {@code IN} on a raw JSON column, but throws if the column has a dictionary. */
public final class JsonInFilter {
  private JsonInFilter() {}

  /** The type as which to look a filter's values up in a dictionary. */
  public static FieldSpec.DataType lookUpAs(Dictionary dictionary, FieldSpec.DataType type) {
    return type == FieldSpec.DataType.JSON && AddedDictionaries.contains(dictionary)
        ? FieldSpec.DataType.STRING
        : type;
  }
}
