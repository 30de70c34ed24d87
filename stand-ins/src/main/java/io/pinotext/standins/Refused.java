package io.pinotext.standins;

/** Ends a request with one of the service's own errors. */
final class Refused extends RuntimeException {
  private static final long serialVersionUID = 1L;

  final int status;
  final String code;
  final String reason;

  Refused(int status, String code, String reason) {
    super(code + ": " + reason);
    this.status = status;
    this.code = code;
    this.reason = reason;
  }
}
