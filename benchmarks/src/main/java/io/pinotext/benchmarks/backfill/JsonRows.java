package io.pinotext.benchmarks.backfill;

import com.fasterxml.jackson.databind.MappingIterator;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.data.readers.RecordReader;
import org.apache.pinot.spi.data.readers.RecordReaderConfig;
import org.apache.pinot.spi.utils.JsonUtils;
import org.jspecify.annotations.Nullable;

/** The baseline's reader of JSON Lines, over Jackson. */
final class JsonRows implements RecordReader {
  private static final long serialVersionUID = 1L;

  private File file = new File("");
  private transient MappingIterator<Map<String, Object>> rows = MappingIterator.emptyIterator();

  @Override
  public void init(File file, @Nullable Set<String> fields, @Nullable RecordReaderConfig config)
      throws IOException {
    this.file = file;
    rewind();
  }

  @Override
  public void rewind() throws IOException {
    close();
    rows = JsonUtils.DEFAULT_READER.forType(JsonUtils.MAP_TYPE_REFERENCE).readValues(file);
  }

  @Override
  public boolean hasNext() {
    return rows.hasNext();
  }

  @Override
  public GenericRow next(GenericRow row) {
    rows.next()
        .forEach(
            (name, value) ->
                row.putValue(name, value instanceof List<?> list ? list.toArray() : value));
    return row;
  }

  @Override
  public void close() throws IOException {
    rows.close();
  }
}
