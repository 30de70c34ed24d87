package io.pinotext.mc2pinot.publish;

/**
 * Makes a load the data of its key, in place of whatever the key had.
 *
 * <p>Of runs that overlap in time, at most one publishes; the others fail. On return the new
 * segments are serving. What a failure leaves is up to the implementation, which keeps the report
 * up to date on it.
 */
public interface Publisher {
  /**
   * @throws KeyChanged if another run has published since this one began
   */
  void publish(Load load);
}
