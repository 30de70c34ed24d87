package io.pinotext.mc2pinot.publish;

import io.pinotext.mc2pinot.build.BuiltSegment;
import io.pinotext.mc2pinot.controller.PinotTable;
import io.pinotext.mc2pinot.controller.Push;
import io.pinotext.mc2pinot.schedule.Task;
import io.pinotext.mc2pinot.schedule.TaskContext;
import io.pinotext.mc2pinot.stage.StagingFolder;
import io.pinotext.mc2pinot.storage.Location;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Sends a whole archive to the controller. As a task, it keeps the bytes off a cluster's driver.
 */
final class FilePushTask implements Task<String> {
  private static final long serialVersionUID = 1L;

  private final PinotTable table;
  private final StagingFolder folder;
  private final BuiltSegment segment;
  private final HashMap<String, String> customMetadata;

  /** Does not travel to another JVM. */
  private final transient @Nullable Runnable beforeEachAttempt;

  FilePushTask(
      PinotTable table,
      StagingFolder folder,
      BuiltSegment segment,
      Map<String, String> customMetadata,
      Runnable beforeEachAttempt) {
    this.table = table;
    this.folder = folder;
    this.segment = segment;
    this.customMetadata = new HashMap<>(customMetadata);
    this.beforeEachAttempt = beforeEachAttempt;
  }

  @Override
  public String run(TaskContext context) {
    Location archive = folder.archive(segment.name());
    Path file = archive.isLocal() ? archive.toPath() : context.directory().resolve("push.tar.gz");
    if (!archive.isLocal()) {
      folder.download(segment.name(), file);
    }
    table.push(
        segment.name(),
        segment.size(),
        Push.file(file).withCustomMetadata(customMetadata),
        beforeEachAttempt == null ? () -> {} : beforeEachAttempt);
    return segment.name();
  }
}
