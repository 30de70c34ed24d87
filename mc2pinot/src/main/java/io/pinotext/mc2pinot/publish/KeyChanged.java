package io.pinotext.mc2pinot.publish;

import io.pinotext.mc2pinot.failure.BackfillException;
import io.pinotext.mc2pinot.stage.SegmentNames;

/** The key's segments are not those that the run set out to replace, so it can never publish. */
public final class KeyChanged extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public KeyChanged(SegmentNames names) {
    super(conflict(names, "has published, or the key's segments were changed,"));
  }

  static BackfillException conflict(SegmentNames names, String what) {
    return BackfillException.service(
        "Another run of key %s on %s %s since this run began."
            .formatted(names.key(), names.table(), what),
        "Run one load of a key at a time, and this one again if its rows are the newer.",
        null);
  }
}
