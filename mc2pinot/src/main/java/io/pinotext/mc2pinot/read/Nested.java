package io.pinotext.mc2pinot.read;

import java.lang.reflect.Array;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Lists and maps, in whichever class a reader or a transform gives them. */
public final class Nested {
  private Nested() {}

  /** The elements of a list, or null if the value is none. */
  public static @Nullable Object @Nullable [] elements(Object value) {
    if (value instanceof Object[] array) {
      return array;
    }
    if (isScalar(value)) {
      return null;
    }
    if (value instanceof Collection<?> collection) {
      return collection.toArray();
    }
    if (!value.getClass().isArray()) {
      return null;
    }
    Object[] boxed = new Object[Array.getLength(value)];
    Arrays.setAll(boxed, i -> Array.get(value, i));
    return boxed;
  }

  /** A quick test for the usual values, as a failing test for an interface is slow. */
  public static boolean isScalar(Object value) {
    return value instanceof Number
        || value instanceof String
        || value instanceof Boolean
        || value instanceof byte[]
        || value instanceof Instant;
  }

  /** A copy with the function applied to every value that is neither null, a list nor a map. */
  public static @Nullable Object mapLeaves(@Nullable Object value, UnaryOperator<Object> function) {
    if (value == null) {
      return null;
    }
    @Nullable Object[] elements = elements(value);
    if (elements != null) {
      Object[] copy = new Object[elements.length];
      for (int i = 0; i < copy.length; i++) {
        copy[i] = mapLeaves(elements[i], function);
      }
      return copy;
    }
    if (!isScalar(value) && value instanceof Map<?, ?> map) {
      Map<String, @Nullable Object> copy = new LinkedHashMap<>();
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        copy.put(String.valueOf(entry.getKey()), mapLeaves(entry.getValue(), function));
      }
      return copy;
    }
    return function.apply(value);
  }
}
