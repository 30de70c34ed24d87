package io.pinotext.mc2pinot.read;

import io.pinotext.mc2pinot.input.InputFile;
import io.pinotext.mc2pinot.input.RemoteFiles;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Semaphore;

/**
 * Downloads a whole file once for all the tasks in this JVM that are using it at the time. Each
 * gets a hard link of its own, so the bytes go when the last of them is done.
 */
final class WholeCopies {
  private static final Map<InputFile, WholeCopies> BY_FILE = new HashMap<>();

  private final Set<Path> links = new HashSet<>();
  private final Semaphore turn = new Semaphore(1);
  private int users;

  private WholeCopies() {}

  /** Puts the file at {@code target}. Closing the result deletes that. */
  static Closeable obtain(InputFile file, RemoteFiles remote, Path target)
      throws IOException, InterruptedException {
    WholeCopies copies;
    synchronized (BY_FILE) {
      copies = BY_FILE.computeIfAbsent(file, key -> new WholeCopies());
      copies.users++;
    }
    Closeable release = () -> copies.release(file, target);
    try {
      copies.fill(file, remote, target);
      return release;
    } catch (IOException | InterruptedException | RuntimeException e) {
      release.close();
      throw e;
    }
  }

  private void fill(InputFile file, RemoteFiles remote, Path target)
      throws IOException, InterruptedException {
    turn.acquire();
    try {
      if (!link(target)) {
        remote.download(file, target);
      }
      synchronized (BY_FILE) {
        links.add(target);
      }
    } finally {
      turn.release();
    }
  }

  private boolean link(Path target) {
    synchronized (BY_FILE) {
      try {
        return !links.isEmpty() && Files.exists(Files.createLink(target, links.iterator().next()));
      } catch (IOException | UnsupportedOperationException e) {
        // The other task works on another disk, or this one has no hard links.
        return false;
      }
    }
  }

  private void release(InputFile file, Path target) throws IOException {
    synchronized (BY_FILE) {
      links.remove(target);
      if (--users == 0) {
        BY_FILE.remove(file);
      }
    }
    Files.deleteIfExists(target);
  }
}
