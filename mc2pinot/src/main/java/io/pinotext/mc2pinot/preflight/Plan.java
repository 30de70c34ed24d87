package io.pinotext.mc2pinot.preflight;

import io.pinotext.mc2pinot.build.BuildOptions;
import io.pinotext.mc2pinot.input.InputFormat;
import io.pinotext.mc2pinot.report.Figures;
import io.pinotext.mc2pinot.settings.PushSettings;
import io.pinotext.mc2pinot.source.Source;
import io.pinotext.mc2pinot.stage.RunFolders;
import io.pinotext.mc2pinot.stage.RunId;
import io.pinotext.mc2pinot.stage.SegmentNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What a run will do, with everything checked that can be without an export.
 *
 * @param target null when the segments are only written to a folder
 */
public record Plan(
    RunId run,
    SegmentNames names,
    String schemaJson,
    String tableConfigJson,
    Source source,
    InputFormat format,
    BuildOptions options,
    @Nullable Target target) {

  /** The text of a dry run. */
  public String describe() {
    List<String> lines = new ArrayList<>();
    lines.add("Table:     " + names.table() + ", key " + names.key());
    lines.add("Segments:  " + sizing() + ", from " + format.name().toLowerCase(Locale.ROOT));
    if (target != null) {
      PushSettings push = target.push();
      boolean stays = push.mode() == PushSettings.Mode.METADATA && !push.copy();
      lines.add("Staged in: " + RunFolders.ofSegments(target.deepStore(), names).of(run));
      lines.add(
          "Pushed by: " + push.mode() + (stays ? ", with the staged files as the live copy" : ""));
      lines.add(
          "Replaces:  "
              + Figures.count(target.before().live().size(), "segment")
              + (target.rules().isAtomic() ? ", at once" : ", one at a time"));
    }
    lines.add("Source:    " + source.describe(run));
    return String.join(System.lineSeparator(), lines);
  }

  private String sizing() {
    if (options.segmentInputBytes() > 0) {
      return "one per " + Figures.size(options.segmentInputBytes()) + " of input";
    }
    return options.segmentCount() > 0
        ? Integer.toString(options.segmentCount())
        : "sized for Pinot and the heap";
  }
}
