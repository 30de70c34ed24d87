package io.pinotext.mc2pinot.source;

import io.pinotext.mc2pinot.report.Console;
import io.pinotext.mc2pinot.stage.RunId;
import io.pinotext.mc2pinot.stage.RunState;
import io.pinotext.mc2pinot.stage.SharedStore;
import io.pinotext.mc2pinot.storage.StoredFile;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Where a run's rows come from. */
public interface Source {
  SharedStore store();

  /** Equal for two runs that ask for the same rows. */
  String fingerprint();

  /** What {@link #fetch} would do, for a dry run. */
  String describe(RunId run);

  /**
   * The data files, once they are all there.
   *
   * @param earlier an export of the same rows, which is used if it is or becomes whole
   * @param save hears of the export when it starts and when it ends
   */
  List<StoredFile> fetch(
      RunId run,
      RunState.@Nullable Export earlier,
      Consumer<RunState.Export> save,
      Console console);

  /** The runs on the same table as this one that have left files here. */
  default Set<RunId> runs(RunId sibling) {
    return Set.of();
  }

  /** Stops an export that nobody will read. */
  default void stop(RunState.Export export) {}

  /** Deletes what was exported for these runs. */
  default void delete(Set<RunId> runs) {}
}
