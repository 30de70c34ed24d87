package io.pinotext.segment.resolution;

import io.pinotext.segment.proxy.Proxies;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.function.Supplier;
import org.apache.pinot.segment.local.realtime.impl.json.MutableJsonIndexImpl;
import org.apache.pinot.segment.spi.index.reader.JsonIndexReader;
import org.apache.pinot.spi.config.table.JsonIndexConfig;
import org.apache.pinot.spi.data.FieldSpec;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.buffer.ImmutableRoaringBitmap;
import org.roaringbitmap.buffer.MutableRoaringBitmap;

/**
 * The JSON index of a column whose every row holds the default: Pinot's own index over one such
 * row, with its answers repeated. A proxy, since the interface differs between Pinot versions.
 */
final class DefaultJsonIndex implements InvocationHandler {
  private final JsonIndexReader oneRow;
  private final Supplier<MutableRoaringBitmap> allRows;

  private DefaultJsonIndex(JsonIndexReader oneRow, Supplier<MutableRoaringBitmap> allRows) {
    this.oneRow = oneRow;
    this.allRows = allRows;
  }

  static JsonIndexReader of(
      FieldSpec column, JsonIndexConfig config, Supplier<MutableRoaringBitmap> allRows) {
    MutableJsonIndexImpl oneRow = new MutableJsonIndexImpl(config, "", column.getName());
    try {
      oneRow.add(column.getDefaultNullValueString());
    } catch (IOException e) {
      throw new UncheckedIOException("The default of " + column.getName() + " is not JSON", e);
    }
    return Proxies.of(JsonIndexReader.class, new DefaultJsonIndex(oneRow, allRows));
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
    switch (method.getName()) {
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
