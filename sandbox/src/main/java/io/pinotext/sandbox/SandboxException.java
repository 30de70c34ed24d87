package io.pinotext.sandbox;

import java.util.concurrent.Callable;

/** A part of the sandbox did not start, could not be reached, or refused a request. */
public final class SandboxException extends RuntimeException {
  private static final long serialVersionUID = 1;

  SandboxException(String message) {
    super(message);
  }

  private SandboxException(String message, Throwable cause) {
    super(message, cause);
  }

  /** Runs the action, so that callers of the library meet no checked exception. */
  static <T> T attempt(String what, Callable<T> action) {
    try {
      return action.call();
    } catch (SandboxException e) {
      throw e;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("Interrupted while trying to " + what, e);
    } catch (Exception e) {
      throw new SandboxException("Could not " + what + ": " + e, e);
    }
  }
}
