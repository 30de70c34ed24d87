package io.pinotext.mc2pinot.stage;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How far a run has come, kept beside its segments for {@code --resume}.
 *
 * @param source the fingerprint of what it loads
 * @param replaces the key's segments when it began
 */
public record RunState(
    String source, Set<String> replaces, @Nullable Export export, @Nullable Offer offer) {
  public static final String FILE = "run.json";

  /**
   * A MaxCompute job.
   *
   * @param folder where it writes; an earlier run's when that export was taken over
   * @param listing the fingerprint of its files, or null until it has finished
   */
  public record Export(RunId folder, String instance, @Nullable String listing) {}

  /**
   * Segments that Pinot may have heard of.
   *
   * @param namedAfter the id that their names end in
   * @param content the fingerprint of all of them
   */
  public record Offer(RunId namedAfter, String content) {}

  public RunState with(Export newExport) {
    return new RunState(source, replaces, newExport, offer);
  }

  public RunState with(Offer newOffer) {
    return new RunState(source, replaces, export, newOffer);
  }
}
