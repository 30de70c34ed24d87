package io.pinotext.mc2pinot.source;

import io.pinotext.mc2pinot.export.ExportFiles;
import io.pinotext.mc2pinot.failure.BackfillException;
import io.pinotext.mc2pinot.report.Console;
import io.pinotext.mc2pinot.report.Figures;
import io.pinotext.mc2pinot.settings.Setting;
import io.pinotext.mc2pinot.stage.Fingerprint;
import io.pinotext.mc2pinot.stage.RunId;
import io.pinotext.mc2pinot.stage.RunState;
import io.pinotext.mc2pinot.stage.SharedStore;
import io.pinotext.mc2pinot.storage.Location;
import io.pinotext.mc2pinot.storage.StoredFile;
import java.nio.file.Files;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The files of {@code --input}, which are the user's and are never deleted. */
public record GivenFiles(SharedStore store, List<StoredFile> files) implements Source {
  public static GivenFiles list(SharedStore store) {
    Location input = store.root();
    List<StoredFile> files = ExportFiles.list(store.get(), input);
    // A mistyped path must not pass for an empty result, which --allow-empty would publish.
    if (files.isEmpty() && !exists(store, input)) {
      throw BackfillException.settings(
          "There is nothing at " + input + ".", "Check " + Setting.INPUT + ".");
    }
    return new GivenFiles(store, files);
  }

  private static boolean exists(SharedStore store, Location input) {
    return input.isLocal()
        ? Files.exists(input.toPath())
        : !store.get().list(input).isEmpty() || store.get().stat(input).isPresent();
  }

  @Override
  public String fingerprint() {
    return Fingerprint.of(files.stream().map(file -> file + " " + modified(file.location())));
  }

  private static long modified(Location file) {
    return file.isLocal() ? file.toPath().toFile().lastModified() : 0;
  }

  @Override
  public String describe(RunId run) {
    return "%s (%s) at %s"
        .formatted(
            Figures.count(files.size(), "file"),
            Figures.size(files.stream().mapToLong(StoredFile::size).sum()),
            store.root());
  }

  @Override
  public List<StoredFile> fetch(
      RunId run,
      RunState.@Nullable Export earlier,
      Consumer<RunState.Export> save,
      Console console) {
    return files;
  }
}
