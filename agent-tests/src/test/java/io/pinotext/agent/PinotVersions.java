package io.pinotext.agent;

import java.io.File;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Comparator;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.pinot.segment.local.realtime.impl.RealtimeSegmentStatsHistory;
import org.apache.pinot.segment.spi.MutableSegment;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.query.QueryThreadContext;

/** What the tests need of Pinot that differs in 1.4. */
public final class PinotVersions {
  private PinotVersions() {}

  public static RealtimeSegmentStatsHistory statsHistory(File file) {
    return (RealtimeSegmentStatsHistory)
        call(RealtimeSegmentStatsHistory.class, "deseriali?zeFrom", file);
  }

  /** The type of this method's second parameter differs. */
  public static void index(MutableSegment segment, GenericRow row)
      throws ReflectiveOperationException {
    MethodUtils.invokeMethod(segment, "index", row, null);
  }

  /** Makes this thread one that may run a query, until the result is closed. */
  public static AutoCloseable openQuery() {
    return (AutoCloseable) call(QueryThreadContext.class, "open(ForSseTest)?");
  }

  /** Of several names that match, the longest is the later version's. */
  private static Object call(Class<?> type, String names, Object... arguments) {
    try {
      return Arrays.stream(type.getMethods())
          .filter(method -> method.getName().matches(names))
          .filter(method -> method.getParameterCount() == arguments.length)
          .max(Comparator.comparing(Method::getName))
          .orElseThrow()
          .invoke(null, arguments);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
