package io.pinotext.mc2pinot.storage;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.failsafe.Failsafe;
import dev.failsafe.FailsafeException;
import dev.failsafe.RetryPolicy;
import io.pinotext.mc2pinot.failure.BackfillException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Makes the calls to one cloud service: bounded in time and in number, and open to interrupts. */
public final class RemoteCalls {
  /** A call to an SDK that moves no file. */
  public interface Call<T> {
    T run() throws Exception;
  }

  /**
   * For whatever waits on a service. Java's common pool may have a single thread, and its HTTP
   * client needs that to deliver replies.
   */
  public static final ExecutorService THREADS =
      Executors.newCachedThreadPool(
          new ThreadFactoryBuilder().setDaemon(true).setNameFormat("remote-call-%d").build());

  private final String setting;
  private final Duration silence;
  private final int retries;
  private final Function<Throwable, Refusal> explain;
  private final UnaryOperator<String> hideSecrets;

  /**
   * @param setting the variable that holds the account, for messages
   * @param timeout the SDK's own time-out for connecting and for reading
   */
  public RemoteCalls(
      String setting,
      Duration timeout,
      int retries,
      Function<Throwable, Refusal> explain,
      UnaryOperator<String> hideSecrets) {
    this.setting = setting;
    // The SDK's time-outs come first, since they also free the thread and the connection.
    this.silence = timeout.multipliedBy(2).plusSeconds(2);
    this.retries = retries;
    this.explain = explain;
    this.hideSecrets = hideSecrets;
  }

  /** Makes a call. {@code action} completes "Could not ..." if it fails. */
  public <T> T call(String action, Call<T> call) {
    return transfer(action, attempt -> call.run());
  }

  /** Makes a call, and gives nothing if what it names is not there. */
  public <T> Optional<T> find(String action, Call<T> call) {
    return transferIfPresent(action, attempt -> call.run());
  }

  <T> T transfer(String action, Attempt.Request<T> request) {
    try {
      return retry(request);
    } catch (Failure e) {
      throw toException(action, e);
    }
  }

  <T> Optional<T> transferIfPresent(String action, Attempt.Request<T> request) {
    try {
      return Optional.of(retry(request));
    } catch (Failure e) {
      if (e.refusal.kind() == Refusal.Kind.MISSING) {
        return Optional.empty();
      }
      throw toException(action, e);
    }
  }

  private <T> T retry(Attempt.Request<T> request) throws Failure {
    RetryPolicy<T> policy =
        RetryPolicy.<T>builder()
            .handleIf(this::mayPass)
            .withMaxRetries(retries)
            .withBackoff(Duration.ofMillis(250), Duration.ofSeconds(15), 3)
            .withJitter(0.25)
            .build();
    try {
      return Failsafe.with(policy).get(() -> Attempt.run(request, THREADS, silence));
    } catch (RuntimeException e) {
      Throwable failure = e instanceof FailsafeException && e.getCause() != null ? e.getCause() : e;
      if (failure instanceof InterruptedException) {
        Thread.currentThread().interrupt();
      }
      throw new Failure(explain.apply(failure), failure);
    }
  }

  private boolean mayPass(Throwable failure) {
    return failure instanceof Exception
        && !(failure instanceof InterruptedException)
        && explain.apply(failure).kind() == Refusal.Kind.PASSING;
  }

  private BackfillException toException(String action, Failure e) {
    return e.original instanceof InterruptedException
        ? interrupted(action)
        : e.refusal.toException(action, setting, e.original, hideSecrets);
  }

  /** The error for a thread that was interrupted, whose interrupt it keeps. */
  public static BackfillException interrupted(String action) {
    Thread.currentThread().interrupt();
    return BackfillException.service(
        "Could not " + action + ", as the run was stopped.",
        "Run it again.",
        new InterruptedException());
  }

  private static final class Failure extends Exception {
    private static final long serialVersionUID = 1L;

    private final transient Refusal refusal;
    private final Throwable original;

    Failure(Refusal refusal, Throwable original) {
      this.refusal = refusal;
      this.original = original;
    }
  }
}
