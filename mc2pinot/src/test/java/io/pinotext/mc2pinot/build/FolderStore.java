package io.pinotext.mc2pinot.build;

import io.pinotext.mc2pinot.input.InputFile;
import io.pinotext.mc2pinot.input.RemoteFiles;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;

/** Serves local files as a remote store would. */
public final class FolderStore implements RemoteFiles {
  private static final long serialVersionUID = 1L;

  private final AtomicInteger wholeDownloads = new AtomicInteger();

  public int wholeDownloads() {
    return wholeDownloads.get();
  }

  @Override
  public void download(InputFile file, Path target) {
    wholeDownloads.incrementAndGet();
    download(file, 0, file.size(), target);
  }

  @Override
  public void download(InputFile file, long offset, long length, Path target) {
    try {
      Files.write(target, read(file, offset, (int) length));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public byte[] read(InputFile file, long offset, int length) {
    try (RandomAccessFile in = new RandomAccessFile(file.uri().getPath(), "r")) {
      byte[] bytes = new byte[length];
      in.seek(offset);
      in.readFully(bytes);
      return bytes;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
