package io.pinotext.standins;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** What a stand-in does wrong. Each operation has one fault at a time, the last that was set. */
public final class Faults {
  /** A number of times that never runs out. */
  public static final int ALWAYS = Integer.MAX_VALUE;

  enum Effect {
    NONE,
    FAIL,
    DENY,
    LOSE_REPLY,
    CORRUPT
  }

  /** The calls with a number from {@code first} up to {@code end} suffer. */
  private record Rule(long first, long end, Effect effect, List<Hang> hang) {}

  private final Map<Operation, Rule> rules = new EnumMap<>(Operation.class);
  private final Map<Operation, Integer> counts = new EnumMap<>(Operation.class);
  private final List<Hang> hangs = new ArrayList<>();

  Faults() {}

  /** The next calls do nothing and answer 503. */
  public void fail(Operation operation, int times) {
    fail(operation, 0, times);
  }

  /** Some calls pass, and those after them do nothing and answer 503. */
  public void fail(Operation operation, int after, int times) {
    set(operation, after, times, Effect.FAIL, List.of());
  }

  /** Every call answers 403, as for an account without that permission. */
  public void deny(Operation operation) {
    set(operation, 0, ALWAYS, Effect.DENY, List.of());
  }

  /** The next calls take effect, and then the connection drops. */
  public void loseReply(Operation operation, int times) {
    set(operation, 0, times, Effect.LOSE_REPLY, List.of());
  }

  /** One bit flips in what the next calls send or, if they send nothing, in what they get. */
  public void corrupt(Operation operation, int times) {
    set(operation, 0, times, Effect.CORRUPT, List.of());
  }

  /** Every call waits, with its body unread, until the hang is released. It then goes on. */
  public Hang hang(Operation operation) {
    return hang(operation, 0, ALWAYS);
  }

  /** Some calls pass, and a number of those after them hang. */
  public synchronized Hang hang(Operation operation, int after, int times) {
    Hang hang = new Hang();
    hangs.add(hang);
    set(operation, after, times, Effect.NONE, List.of(hang));
    return hang;
  }

  /** How many calls have arrived since the last {@link #clear}. */
  public synchronized int count(Operation operation) {
    return counts.getOrDefault(operation, 0);
  }

  /** Ends every fault, releases every hang, and starts the counts again. */
  public synchronized void clear() {
    rules.clear();
    counts.clear();
    hangs.forEach(Hang::release);
    hangs.clear();
  }

  private synchronized void set(
      Operation operation, int after, int times, Effect effect, List<Hang> hang) {
    long first = count(operation) + (long) after;
    rules.put(operation, new Rule(first, first + times, effect, hang));
  }

  /** Counts a call, holds it if it is to hang, and says what else it suffers. */
  Effect arrive(Operation operation) throws InterruptedException {
    Rule rule;
    synchronized (this) {
      int number = counts.merge(operation, 1, Integer::sum) - 1;
      rule = rules.get(operation);
      if (rule == null || number < rule.first || number >= rule.end) {
        return Effect.NONE;
      }
    }
    for (Hang hang : rule.hang) {
      hang.reached.countDown();
      hang.released.await();
    }
    return rule.effect;
  }

  /** Calls that are being held. */
  public static final class Hang {
    private final CountDownLatch reached = new CountDownLatch(1);
    private final CountDownLatch released = new CountDownLatch(1);

    private Hang() {}

    /** Waits for the first call to be held, and fails after a minute. */
    public void awaitReached() {
      try {
        if (!reached.await(1, TimeUnit.MINUTES)) {
          throw new IllegalStateException("No call reached the hang");
        }
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new IllegalStateException(e);
      }
    }

    public void release() {
      released.countDown();
    }
  }
}
