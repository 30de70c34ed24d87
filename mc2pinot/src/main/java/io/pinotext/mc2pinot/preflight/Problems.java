package io.pinotext.mc2pinot.preflight;

import io.pinotext.mc2pinot.failure.BackfillException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Everything that preflight found wrong. */
public final class Problems extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient Map<String, BackfillException> byMessage = new LinkedHashMap<>();

  Problems() {}

  /** Runs a check. Checks that fail for the same reason count as one. */
  void check(Runnable check) {
    try {
      check.run();
    } catch (BackfillException e) {
      add(e);
    }
  }

  void add(BackfillException problem) {
    byMessage.putIfAbsent(String.valueOf(problem.getMessage()), problem);
  }

  void throwIfAny() {
    if (!byMessage.isEmpty()) {
      throw this;
    }
  }

  public List<BackfillException> list() {
    return List.copyOf(byMessage.values());
  }
}
