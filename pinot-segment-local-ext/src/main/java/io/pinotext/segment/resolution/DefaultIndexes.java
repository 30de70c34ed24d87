package io.pinotext.segment.resolution;

import static java.util.Objects.requireNonNullElse;

import io.pinotext.segment.proxy.Proxies;
import it.unimi.dsi.fastutil.booleans.BooleanList;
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
import org.apache.commons.io.function.IOFunction;
import org.apache.pinot.segment.local.realtime.impl.json.MutableJsonIndexImpl;
import org.apache.pinot.segment.local.segment.creator.impl.text.LuceneTextIndexCreator;
import org.apache.pinot.segment.local.segment.creator.impl.text.MultiColumnLuceneTextIndexCreator;
import org.apache.pinot.segment.local.segment.index.readers.text.LuceneTextIndexReader;
import org.apache.pinot.segment.local.segment.index.readers.text.MultiColumnLuceneTextIndexReader;
import org.apache.pinot.segment.spi.index.IndexReader;
import org.apache.pinot.segment.spi.index.TextIndexConfig;
import org.apache.pinot.segment.spi.index.reader.JsonIndexReader;
import org.apache.pinot.segment.spi.index.reader.MultiColumnTextIndexReader;
import org.apache.pinot.segment.spi.index.reader.TextIndexReader;
import org.apache.pinot.segment.spi.index.reader.VectorIndexReader;
import org.apache.pinot.spi.config.BaseJsonConfig;
import org.apache.pinot.spi.config.table.JsonIndexConfig;
import org.apache.pinot.spi.config.table.MultiColumnTextIndexConfig;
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
    if (config.toJsonString().contains("\"fstType\":\"NATIVE\"")) {
      return nativeText(column, allRows);
    }
    String name = column.getName();
    TextIndexReader oneRow =
        oneRowOfText(
            column,
            config,
            folder -> {
              try (LuceneTextIndexCreator creator =
                  new LuceneTextIndexCreator(name, folder, true, false, null, null, config)) {
                creator.add(column.getDefaultNullValueString());
                creator.seal();
              }
              return new LuceneTextIndexReader(name, folder, 1, config);
            });
    return Proxies.of(TextIndexReader.class, new DefaultIndexes(oneRow, allRows));
  }

  /** The column's part of a multi-column index. */
  static TextIndexReader sharedText(
      FieldSpec column, MultiColumnTextIndexConfig config, Supplier<MutableRoaringBitmap> allRows) {
    List<String> names = List.of(column.getName());
    TextIndexReader oneRow =
        oneRowOfText(
            column,
            config,
            folder -> {
              try (MultiColumnLuceneTextIndexCreator creator =
                  new MultiColumnLuceneTextIndexCreator(
                      names, BooleanList.of(true), folder, true, false, null, null, config)) {
                creator.add(List.of(column.getDefaultNullValueString()));
                creator.seal();
              }
              return new MultiColumnLuceneTextIndexReader(
                  names,
                  folder,
                  1,
                  requireNonNullElse(config.getProperties(), Map.of()),
                  requireNonNullElse(config.getPerColumnProperties(), Map.of()));
            });
    DefaultIndexes repeated = new DefaultIndexes(oneRow, allRows);
    return Proxies.of(
        MultiColumnTextIndexReader.class,
        (proxy, method, arguments) -> {
          // As an expression, TEXT_MATCH names no column to an index that it finds on the column.
          if (method.getName().equals("getDocIds") && arguments.length == 3) {
            arguments[0] = column.getName();
          }
          return repeated.invoke(proxy, method, arguments);
        });
  }

  /** By name: Pinot is dropping its native index, and the agent must start without it. */
  private static TextIndexReader nativeText(
      FieldSpec column, Supplier<MutableRoaringBitmap> allRows) {
    try {
      return (TextIndexReader)
          Class.forName(DefaultIndexes.class.getPackageName() + ".NativeDefaultText")
              .getDeclaredConstructor(FieldSpec.class, Supplier.class)
              .newInstance(column, allRows);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("Cannot index the default of " + column.getName(), e);
    }
  }

  /**
   * All rows are as near as each other, so the first ones are the nearest. The usual default,
   * -Infinity, is no vector, and near to none.
   */
  static VectorIndexReader vector(FieldSpec column, Supplier<MutableRoaringBitmap> allRows) {
    boolean isVector = Float.isFinite(Values.asFloat(column.getDefaultNullValue()));
    return new VectorIndexReader() {
      @Override
      public ImmutableRoaringBitmap getDocIds(float[] vector, int count) {
        return allRows.get().limit(isVector ? count : 0);
      }

      @Override
      public void close() {}
    };
  }

  private static TextIndexReader oneRowOfText(
      FieldSpec column, BaseJsonConfig config, IOFunction<File, TextIndexReader> builder) {
    return TEXT_INDEXES.computeIfAbsent(
        List.of(column.getName(), column.getDefaultNullValueString(), config.toJsonString()),
        key -> {
          File folder = null;
          try {
            folder = Files.createTempDirectory("pinot-ext-text").toFile();
            return builder.apply(folder);
          } catch (IOException e) {
            throw new UncheckedIOException("Cannot index the default of " + column.getName(), e);
          } finally {
            // Lucene maps the files as it opens them.
            FileUtils.deleteQuietly(folder);
          }
        });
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
