package io.pinotext.segment.resolution;

import io.pinotext.segment.proxy.Proxies;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.apache.commons.io.FileUtils;
import org.apache.pinot.segment.local.realtime.impl.json.MutableJsonIndexImpl;
import org.apache.pinot.segment.local.segment.creator.impl.text.LuceneTextIndexCreator;
import org.apache.pinot.segment.local.segment.index.readers.text.LuceneTextIndexReader;
import org.apache.pinot.segment.spi.index.IndexReader;
import org.apache.pinot.segment.spi.index.TextIndexConfig;
import org.apache.pinot.segment.spi.index.reader.JsonIndexReader;
import org.apache.pinot.segment.spi.index.reader.TextIndexReader;
import org.apache.pinot.spi.config.table.JsonIndexConfig;
import org.apache.pinot.spi.data.FieldSpec;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.buffer.ImmutableRoaringBitmap;
import org.roaringbitmap.buffer.MutableRoaringBitmap;

/**
 * The indexes of a column whose every row holds the default: Pinot's own over one such row, with
 * their answers repeated. Proxies, since the interfaces differ between Pinot versions.
 */
final class DefaultIndexes implements InvocationHandler {
  /** By column, default and config. Each takes a moment to build and a few pages to keep. */
  private static final Map<List<Object>, TextIndexReader> TEXT_INDEXES = new ConcurrentHashMap<>();

  private final IndexReader oneRow;
  private final Supplier<MutableRoaringBitmap> allRows;

  private DefaultIndexes(IndexReader oneRow, Supplier<MutableRoaringBitmap> allRows) {
    this.oneRow = oneRow;
    this.allRows = allRows;
  }

  static JsonIndexReader json(
      FieldSpec column, JsonIndexConfig config, Supplier<MutableRoaringBitmap> allRows) {
    MutableJsonIndexImpl oneRow = new MutableJsonIndexImpl(config, "", column.getName());
    try {
      oneRow.add(column.getDefaultNullValueString());
    } catch (IOException e) {
      throw new UncheckedIOException("The default of " + column.getName() + " is not JSON", e);
    }
    return Proxies.of(JsonIndexReader.class, new DefaultIndexes(oneRow, allRows));
  }

  static TextIndexReader text(
      FieldSpec column, TextIndexConfig config, Supplier<MutableRoaringBitmap> allRows) {
    String value = column.getDefaultNullValueString();
    TextIndexReader oneRow =
        TEXT_INDEXES.computeIfAbsent(
            List.of(column.getName(), value, config),
            key -> indexText(column.getName(), value, config));
    return Proxies.of(TextIndexReader.class, new DefaultIndexes(oneRow, allRows));
  }

  /** Lucene maps the files as it opens them, so they can go at once. */
  private static TextIndexReader indexText(String column, String value, TextIndexConfig config) {
    File folder = null;
    try {
      folder = Files.createTempDirectory("pinot-ext-text").toFile();
      try (LuceneTextIndexCreator creator =
          new LuceneTextIndexCreator(column, folder, true, false, null, null, config)) {
        creator.add(value);
        creator.seal();
      }
      return new LuceneTextIndexReader(column, folder, 1, config);
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot index the default of " + column, e);
    } finally {
      FileUtils.deleteQuietly(folder);
    }
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
    switch (method.getName()) {
      case "getDocIds":
      case "getMatchingDocIds":
        Object matches = Proxies.forward(oneRow, method, arguments);
        return ((ImmutableRoaringBitmap) matches).isEmpty() ? matches : allRows.get();
      case "getValuesSV":
      case "getValuesMV":
        int length = (Integer) arguments[1];
        arguments[0] = new int[] {0};
        arguments[1] = 1;
        Object[] value = (Object[]) Proxies.forward(oneRow, method, arguments);
        Object[] values = Arrays.copyOf(value, length);
        Arrays.fill(values, value[0]);
        return values;
      default:
        return Proxies.forward(oneRow, method, arguments);
    }
  }
}
