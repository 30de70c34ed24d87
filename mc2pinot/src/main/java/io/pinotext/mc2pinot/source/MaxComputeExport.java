package io.pinotext.mc2pinot.source;

import io.pinotext.mc2pinot.export.ExportFiles;
import io.pinotext.mc2pinot.export.MaxCompute;
import io.pinotext.mc2pinot.export.Unload;
import io.pinotext.mc2pinot.failure.BackfillException;
import io.pinotext.mc2pinot.report.Console;
import io.pinotext.mc2pinot.stage.Fingerprint;
import io.pinotext.mc2pinot.stage.RunFolders;
import io.pinotext.mc2pinot.stage.RunId;
import io.pinotext.mc2pinot.stage.RunState.Export;
import io.pinotext.mc2pinot.stage.SharedStore;
import io.pinotext.mc2pinot.storage.StoredFile;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A query's result, which MaxCompute writes into a folder that no other export has used.
 *
 * @param request the export, with the folder of all the key's exports as its destination
 */
public record MaxComputeExport(
    MaxCompute maxCompute, String project, Unload request, SharedStore store, Duration limit)
    implements Source {

  @Override
  public String fingerprint() {
    return Fingerprint.of(
        Stream.of(project, request.fingerprint(), request.destination().toString()));
  }

  @Override
  public String describe(RunId run) {
    Unload unload = unload(run);
    return unload.hints().entrySet().stream()
            .map(hint -> "SET " + hint.getKey() + "=" + hint.getValue() + ";\n")
            .collect(Collectors.joining("", "MaxCompute project " + project + ", with\n\n", ""))
        + unload.sql();
  }

  @Override
  public List<StoredFile> fetch(
      RunId run, @Nullable Export earlier, Consumer<Export> save, Console console) {
    console.begin("export", "file");
    if (earlier == null) {
      return export(run, save, console);
    }
    return reuse(earlier, save, console).orElseGet(() -> export(run.another(), save, console));
  }

  private List<StoredFile> export(RunId folder, Consumer<Export> save, Console console) {
    Export export = new Export(folder, maxCompute.submit(unload(folder)), null);
    console.say(
        "MaxCompute instance "
            + export.instance()
            + " is exporting to "
            + folders().of(folder)
            + ".");
    try {
      save.accept(export);
    } catch (RuntimeException e) {
      // An interrupted thread can make no call. Whoever interrupted it stops the job.
      if (!Thread.currentThread().isInterrupted()) {
        maxCompute.cancel();
      }
      throw e;
    }
    maxCompute.await(export.instance(), limit);
    return finish(export, save);
  }

  private Optional<List<StoredFile>> reuse(Export export, Consumer<Export> save, Console console) {
    if (export.listing() != null) {
      List<StoredFile> files = files(export);
      if (!listing(files).equals(export.listing())) {
        console.say("The earlier export is no longer whole, so it is made again.");
        return Optional.empty();
      }
      console.say("Reusing the export in " + folders().of(export.folder()) + ".");
      save.accept(export);
      return Optional.of(files);
    }
    try {
      console.say("Waiting for the earlier MaxCompute instance " + export.instance() + ".");
      maxCompute.await(export.instance(), limit);
    } catch (BackfillException e) {
      if (Thread.currentThread().isInterrupted()) {
        throw e;
      }
      console.say("The earlier export did not finish, so it is made again. " + e.getMessage());
      return Optional.empty();
    }
    return Optional.of(finish(export, save));
  }

  private List<StoredFile> finish(Export export, Consumer<Export> save) {
    List<StoredFile> files = files(export);
    save.accept(new Export(export.folder(), export.instance(), listing(files)));
    return files;
  }

  private List<StoredFile> files(Export export) {
    return ExportFiles.list(store.get(), folders().of(export.folder()));
  }

  private static String listing(List<StoredFile> files) {
    return Fingerprint.of(files.stream().map(file -> file.location() + " " + file.size()));
  }

  @Override
  public Set<RunId> runs(RunId sibling) {
    return folders().list(sibling).keySet();
  }

  @Override
  public void stop(Export export) {
    maxCompute.stop(export.instance());
  }

  @Override
  public void delete(Set<RunId> runs) {
    for (RunId run : runs) {
      store
          .get()
          .delete(store.get().list(folders().of(run)).stream().map(StoredFile::location).toList());
    }
  }

  private Unload unload(RunId folder) {
    return new Unload(request.query(), folders().of(folder), request.roleArn(), request.format());
  }

  private RunFolders folders() {
    return new RunFolders(store.get(), request.destination());
  }
}
