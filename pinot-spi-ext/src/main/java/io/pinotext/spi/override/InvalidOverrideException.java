package io.pinotext.spi.override;

import org.jspecify.annotations.Nullable;

/** An override that is refused. The message names the column, the reason and the fix. */
public final class InvalidOverrideException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  /**
   * @param column the column at fault, or null if the fault is in a table-wide setting
   */
  public InvalidOverrideException(@Nullable String column, String reason, String fix) {
    super(
        "Invalid consumingOverride"
            + (column == null ? "" : " on column '" + column + "'")
            + ": "
            + reason
            + ". Fix: "
            + fix
            + ".");
  }

  /** The same refusal, with the place in the table config that led to it. */
  public InvalidOverrideException(String place, InvalidOverrideException cause) {
    super("In " + place + ": " + cause.getMessage(), cause);
  }
}
