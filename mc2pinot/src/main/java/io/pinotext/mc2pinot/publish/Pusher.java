package io.pinotext.mc2pinot.publish;

import io.pinotext.mc2pinot.build.BuiltSegment;
import io.pinotext.mc2pinot.controller.PinotTable;
import io.pinotext.mc2pinot.controller.Push;
import io.pinotext.mc2pinot.failure.Stopped;
import io.pinotext.mc2pinot.report.Console;
import io.pinotext.mc2pinot.report.Step;
import io.pinotext.mc2pinot.settings.PushSettings;
import io.pinotext.mc2pinot.storage.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Hands staged segments to the controller. */
public record Pusher(PinotTable table, PushSettings settings, Path workDirectory, Console console) {
  /** The custom metadata that says how many segments a load has. */
  static final String SEGMENT_COUNT = "mc2pinot.segments";

  private static final String PAYLOAD = "mc2pinot.payload";

  /** Pushes all segments, or stops at the first failure. */
  void push(Load load, Runnable beforeEachAttempt) {
    List<BuiltSegment> segments = load.segments();
    Step step = console.begin("push", "segment");
    ExecutorService threads = Executors.newFixedThreadPool(settings.threads());
    try {
      CompletionService<BuiltSegment> pushes = new ExecutorCompletionService<>(threads);
      for (BuiltSegment segment : segments) {
        pushes.submit(
            () -> {
              if (!segment.equals(segments.get(0))) {
                Stopped.sleep(settings.delay());
              }
              push(load, segment, push -> send(load, segment, push, beforeEachAttempt));
              return segment;
            });
      }
      for (int done = 0; done < segments.size(); done++) {
        pushes.take().get();
        step.advanced(1, 1.0 / segments.size());
      }
    } catch (ExecutionException e) {
      throw ExceptionUtils.asRuntimeException(e.getCause());
    } catch (InterruptedException e) {
      throw Stopped.now();
    } finally {
      threads.shutdownNow();
    }
  }

  private void push(Load load, BuiltSegment segment, Consumer<Push> send) throws IOException {
    String name = segment.name();
    Location archive = load.folder().archive(name);
    String uri = settings.downloadUri(archive);
    switch (settings.mode()) {
      case METADATA ->
          send.accept(Push.metadata(name, load.folder().metadata(name), uri, settings.copy()));
      case URI -> send.accept(Push.uri(uri, load.payloads().getOrDefault(name, "{}")));
      case FILE -> {
        if (archive.isLocal()) {
          send.accept(Push.file(archive.toPath()));
        } else {
          pushDownloaded(load, name, send);
        }
      }
    }
  }

  private void pushDownloaded(Load load, String segment, Consumer<Push> send) throws IOException {
    Path copy = Files.createTempFile(workDirectory, "mc2pinot-", ".tar.gz");
    try {
      load.folder().download(segment, copy);
      send.accept(Push.file(copy));
    } finally {
      Files.deleteIfExists(copy);
    }
  }

  private void send(Load load, BuiltSegment segment, Push push, Runnable beforeEachAttempt) {
    Map<String, String> custom = new HashMap<>();
    custom.put(SEGMENT_COUNT, Integer.toString(load.segments().size()));
    String payload = load.payloads().get(segment.name());
    if (payload != null && settings.mode() != PushSettings.Mode.URI) {
      custom.put(PAYLOAD, payload);
    }
    table.push(segment.name(), segment.size(), push.withCustomMetadata(custom), beforeEachAttempt);
  }
}
