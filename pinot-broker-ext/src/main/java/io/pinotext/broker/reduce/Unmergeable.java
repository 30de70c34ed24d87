package io.pinotext.broker.reduce;

/** The responses differ in a way that the broker cannot put right. */
final class Unmergeable extends Exception {
  private static final long serialVersionUID = 1;

  private final String reason;

  Unmergeable(String reason) {
    super(reason, null, false, false);
    this.reason = reason;
  }

  String reason() {
    return reason;
  }
}
