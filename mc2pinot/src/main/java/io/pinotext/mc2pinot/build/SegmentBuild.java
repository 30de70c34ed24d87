package io.pinotext.mc2pinot.build;

import io.pinotext.mc2pinot.failure.BackfillException;
import io.pinotext.mc2pinot.schedule.Scheduler;
import java.util.List;

/** Turns input files into segment archives. */
public final class SegmentBuild {
  private SegmentBuild() {}

  /** Every reason why segments cannot be built for this table, found without reading input. */
  public static List<BackfillException> check(
      String schemaJson, String tableConfigJson, BuildOptions options) {
    return List.of();
  }

  /**
   * Builds every segment and hands each to the sink. Returns only if every input row is accounted
   * for. Interrupting the calling thread stops the build.
   *
   * @throws BackfillException if the input or a setting is bad, or a store fails
   */
  public static BuildResult run(BuildRequest request, Scheduler scheduler, SegmentSink sink) {
    throw new UnsupportedOperationException();
  }
}
