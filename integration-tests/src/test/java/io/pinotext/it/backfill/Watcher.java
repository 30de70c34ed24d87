package io.pinotext.it.backfill;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Asks one query over and over, and keeps each answer that differs from the one before. */
final class Watcher implements AutoCloseable {
  private static final long PAUSE_MILLIS = 150;

  private final Supplier<String> query;
  private final List<String> answers = new ArrayList<>();
  private final ScheduledExecutorService loop = Executors.newSingleThreadScheduledExecutor();

  Watcher(Supplier<String> query) {
    this.query = query;
    ask();
    loop.scheduleWithFixedDelay(this::ask, PAUSE_MILLIS, PAUSE_MILLIS, TimeUnit.MILLISECONDS);
  }

  private synchronized void ask() {
    String answer;
    try {
      answer = query.get();
    } catch (RuntimeException | AssertionError e) {
      answer = e.toString();
    }
    if (answers.isEmpty() || !answers.get(answers.size() - 1).equals(answer)) {
      answers.add(answer);
    }
  }

  /** All that queries have seen, up to and including now. */
  synchronized List<String> answers() {
    ask();
    return List.copyOf(answers);
  }

  @Override
  public void close() {
    loop.shutdown();
  }
}
