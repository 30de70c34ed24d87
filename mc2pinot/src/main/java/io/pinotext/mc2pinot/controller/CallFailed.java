package io.pinotext.mc2pinot.controller;

import io.pinotext.mc2pinot.failure.BackfillException;

/** One failed attempt. The user sees {@code failure} if no later attempt succeeds. */
final class CallFailed extends RuntimeException {
  private static final long serialVersionUID = 1L;

  static final int UNANSWERED = 0;

  private final int status;
  private final BackfillException failure;

  CallFailed(int status, BackfillException failure) {
    super(failure);
    this.status = status;
    this.failure = failure;
  }

  /** 409 is the answer while an earlier attempt still holds a segment's upload lock. */
  static boolean mayPass(int status) {
    return status == UNANSWERED || status == 408 || status == 409 || status == 429 || status >= 500;
  }

  boolean mayPass() {
    return mayPass(status);
  }

  int status() {
    return status;
  }

  BackfillException failure() {
    return failure;
  }
}
