package io.pinotext.mc2pinot.publish;

import io.pinotext.mc2pinot.build.BuiltSegment;
import io.pinotext.mc2pinot.controller.PinotTable;
import io.pinotext.mc2pinot.controller.Push;
import io.pinotext.mc2pinot.failure.Stopped;
import io.pinotext.mc2pinot.report.Console;
import io.pinotext.mc2pinot.report.Step;
import io.pinotext.mc2pinot.schedule.Scheduler;
import io.pinotext.mc2pinot.settings.PushSettings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Hands staged segments to the controller. */
public record Pusher(
    PinotTable table, PushSettings settings, Scheduler scheduler, Console console) {
  /** The custom metadata that says how many segments a load has. */
  static final String SEGMENT_COUNT = "mc2pinot.segments";

  private static final String PAYLOAD = "mc2pinot.payload";

  /**
   * Pushes all segments, or stops at the first failure.
   *
   * @param check runs before each attempt, and stops the pushes by throwing
   * @return whether each segment is known to have been sent just once, so that none is under way
   */
  boolean push(Load load, Runnable check) {
    AtomicInteger attempts = new AtomicInteger();
    Runnable beforeEachAttempt =
        () -> {
          check.run();
          attempts.incrementAndGet();
        };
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
              check.run();
              push(load, segment, beforeEachAttempt);
              return segment;
            });
      }
      for (int done = 0; done < segments.size(); done++) {
        pushes.take().get();
        step.advanced(1, 1.0 / segments.size());
      }
      return attempts.get() == segments.size();
    } catch (ExecutionException e) {
      throw ExceptionUtils.asRuntimeException(e.getCause());
    } catch (InterruptedException e) {
      throw Stopped.now();
    } finally {
      threads.shutdownNow();
    }
  }

  private void push(Load load, BuiltSegment segment, Runnable beforeEachAttempt) {
    String name = segment.name();
    Map<String, String> custom = new HashMap<>();
    custom.put(SEGMENT_COUNT, Integer.toString(load.segments().size()));
    String payload = load.payloads().get(name);
    if (payload != null && settings.mode() != PushSettings.Mode.URI) {
      custom.put(PAYLOAD, payload);
    }
    if (settings.mode() == PushSettings.Mode.FILE) {
      scheduler.run(
          List.of(new FilePushTask(table, load.folder(), segment, custom, beforeEachAttempt)));
      return;
    }
    String uri = settings.downloadUri(load.folder().archive(name));
    Push push =
        settings.mode() == PushSettings.Mode.URI
            ? Push.uri(uri, payload == null ? "{}" : payload)
            : Push.metadata(name, load.folder().metadata(name), uri, settings.copy());
    table.push(name, segment.size(), push.withCustomMetadata(custom), beforeEachAttempt);
  }
}
