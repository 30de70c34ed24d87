package io.pinotext.mc2pinot.storage;

import com.google.common.base.Throwables;
import io.pinotext.mc2pinot.failure.BackfillException;
import io.pinotext.mc2pinot.failure.BackfillException.Category;
import java.util.function.UnaryOperator;

/** Why a call to a cloud service failed, in terms that all vendors share. */
public record Refusal(Kind kind, String reason) {
  /** What can be done about it. */
  public enum Kind {
    /** What the call names is not there. */
    MISSING,
    /** The service will go on refusing until a setting or a permission changes. */
    DENIED,
    /** Another attempt may succeed. */
    PASSING
  }

  public static Refusal ofStatus(int status, String reason) {
    if (status == 404) {
      return new Refusal(Kind.MISSING, reason);
    }
    boolean denied =
        status >= 300 && status < 500 && status != 408 && status != 409 && status != 429;
    return new Refusal(denied ? Kind.DENIED : Kind.PASSING, reason);
  }

  /** A failure with no answer from the service: a time-out, or a request that an SDK refused. */
  public static Refusal unanswered(Throwable failure) {
    Throwable cause = Throwables.getRootCause(failure);
    return new Refusal(
        failure instanceof IllegalArgumentException ? Kind.DENIED : Kind.PASSING,
        cause.getClass().getSimpleName() + ": " + cause.getMessage());
  }

  /**
   * The error to show. Its cause keeps the failure's stack but not its text, in which SDKs quote
   * the refused request, token included.
   *
   * @param action what was tried, such as "read oss://a/b"
   * @param setting the variable that holds the account
   */
  public BackfillException toException(
      String action, String setting, Throwable failure, UnaryOperator<String> hideSecrets) {
    String safe = hideSecrets.apply(reason).strip().replaceAll("\\s+", " ");
    Exception cause = new Exception(failure.getClass().getName() + ": " + safe);
    cause.setStackTrace(failure.getStackTrace());
    String problem = "Could not " + action + " (" + safe + ").";
    return switch (kind) {
      case DENIED ->
          new BackfillException(
              Category.SETTINGS,
              problem,
              "Check the name, and the endpoint, keys and permissions of " + setting + ".",
              cause);
      case MISSING ->
          BackfillException.service(
              problem, "Check that nothing else deletes it, then run again.", cause);
      case PASSING ->
          BackfillException.service(
              problem,
              "Check that the endpoint in " + setting + " can be reached, then run again.",
              cause);
    };
  }
}
