package io.pinotext.mc2pinot.read;

import io.pinotext.mc2pinot.failure.BackfillException;
import java.io.IOException;
import java.nio.file.FileSystemException;

/** The failure for a file that is not what it should be. */
public final class UnreadableFile {
  private UnreadableFile() {}

  public static BackfillException of(Object place, String format, Throwable cause) {
    if (cause instanceof BackfillException known) {
      return known;
    }
    if (cause instanceof FileSystemException) {
      return new BackfillException(
          BackfillException.Category.SETTINGS,
          "%s cannot be opened (%s).".formatted(place, cause.getClass().getSimpleName()),
          "Check that the file is there and that this user may read it.",
          cause);
    }
    boolean explains = cause instanceof IOException && cause.getMessage() != null;
    String reason = explains ? String.valueOf(cause.getMessage()) : "its content is inconsistent";
    return new BackfillException(
        BackfillException.Category.DATA,
        "%s is truncated, corrupt or not %s: %s."
            .formatted(place, format, reason.lines().findFirst().orElse("")),
        "Export it again, or check --format.",
        cause);
  }
}
