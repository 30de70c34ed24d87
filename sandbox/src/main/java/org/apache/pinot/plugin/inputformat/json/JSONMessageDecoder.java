package org.apache.pinot.plugin.inputformat.json;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Set;
import org.apache.pinot.spi.data.readers.BaseRecordExtractor;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.data.readers.RecordExtractorConfig;
import org.apache.pinot.spi.stream.StreamMessageDecoder;
import org.apache.pinot.spi.utils.JsonUtils;
import org.jspecify.annotations.Nullable;

/** The sandbox's decoder of JSON messages, under the name that table configs use. */
public class JSONMessageDecoder extends BaseRecordExtractor<Map<String, Object>>
    implements StreamMessageDecoder<byte[]> {
  private Set<String> wanted = Set.of();

  @Override
  public void init(Map<String, String> properties, Set<String> fields, String topic) {
    init(fields, null);
  }

  @Override
  public void init(@Nullable Set<String> fields, @Nullable RecordExtractorConfig config) {
    wanted = fields == null ? Set.of() : fields;
  }

  @Override
  public GenericRow decode(byte[] message, GenericRow row) {
    return decode(message, 0, message.length, row);
  }

  @Override
  public GenericRow decode(byte[] message, int offset, int length, GenericRow row) {
    try {
      return extract(JsonUtils.bytesToMap(message, offset, length), row);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public GenericRow extract(Map<String, Object> json, GenericRow row) {
    for (String field : wanted.isEmpty() ? json.keySet() : wanted) {
      Object value = json.get(field);
      row.putValue(field, value == null ? null : convert(value));
    }
    return row;
  }
}
