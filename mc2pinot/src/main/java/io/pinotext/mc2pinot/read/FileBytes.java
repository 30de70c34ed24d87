package io.pinotext.mc2pinot.read;

import io.pinotext.mc2pinot.columns.Disk;
import io.pinotext.mc2pinot.input.InputFile;
import io.pinotext.mc2pinot.input.RemoteFiles;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The bytes of an input file: from a local copy where there is one, and else from the store. */
public final class FileBytes implements Closeable {
  /** Stores keep checksums of whole files only, so a file up to this size is fetched whole. */
  private static final long LARGEST_ALWAYS_WHOLE = 512L << 20;

  /** Some bytes of the file on this machine, and what lets go of them. */
  private record Copy(Path path, long start, long end, Closeable release) {}

  private final InputFile file;
  private final RemoteFiles remote;
  private @Nullable Copy copy;
  private @Nullable FileChannel channel;

  private FileBytes(InputFile file, RemoteFiles remote, @Nullable Copy copy) {
    this.file = file;
    this.remote = remote;
    this.copy = copy;
  }

  /** Reads a file where it is. */
  public static FileBytes inPlace(InputFile file, RemoteFiles remote) {
    Copy itself = file.isLocal() ? new Copy(Path.of(file.uri()), 0, file.size(), () -> {}) : null;
    return new FileBytes(file, remote, itself);
  }

  /** Downloads what a slice needs to {@code target}, which goes on {@link #close}. */
  public static FileBytes fetch(Slice slice, RemoteFiles remote, Path target)
      throws IOException, InterruptedException {
    return fetch(slice, remote, target, LARGEST_ALWAYS_WHOLE);
  }

  static FileBytes fetch(Slice slice, RemoteFiles remote, Path target, long largestAlwaysWhole)
      throws IOException, InterruptedException {
    InputFile file = slice.file();
    long length = slice.endByte() - slice.firstByte();
    if (file.isLocal()) {
      return inPlace(file, remote);
    }
    if (file.size() <= largestAlwaysWhole || length > file.size() / 2) {
      Closeable release = WholeCopies.obtain(file, remote, target);
      return new FileBytes(file, remote, new Copy(target, 0, file.size(), release));
    }
    remote.download(file, slice.firstByte(), length, target);
    Copy range = new Copy(target, slice.firstByte(), slice.endByte(), () -> Files.delete(target));
    return new FileBytes(file, remote, range);
  }

  public InputFile file() {
    return file;
  }

  public byte[] read(long position, int length) throws IOException {
    byte[] bytes = new byte[length];
    read(position, bytes, 0, length);
    return bytes;
  }

  public void read(long position, byte[] target, int from, int length) throws IOException {
    if (position < 0 || length > file.size() - position) {
      throw new EOFException("the file ends early");
    }
    if (copy != null && position >= copy.start() && position + length <= copy.end()) {
      if (channel == null) {
        channel = FileChannel.open(copy.path());
      }
      Disk.read(channel, position - copy.start(), target, from, length);
    } else if (length > 0) {
      System.arraycopy(remote.read(file, position, length), 0, target, from, length);
    }
  }

  /** An unbuffered stream of the bytes from one position up to another. */
  public InputStream stream(long from, long to) {
    return new InputStream() {
      private long position = from;

      @Override
      public int read() throws IOException {
        return position < to ? FileBytes.this.read(position++, 1)[0] & 0xFF : -1;
      }

      @Override
      public int read(byte[] target, int offset, int length) throws IOException {
        if (position >= to) {
          return length == 0 ? 0 : -1;
        }
        int count = (int) Math.min(length, to - position);
        FileBytes.this.read(position, target, offset, count);
        position += count;
        return count;
      }

      @Override
      public long skip(long count) {
        long skipped = Math.max(0, Math.min(count, to - position));
        position += skipped;
        return skipped;
      }
    };
  }

  @Override
  public void close() throws IOException {
    if (channel != null) {
      channel.close();
    }
    if (copy != null) {
      Closeable release = copy.release();
      copy = null;
      release.close();
    }
  }
}
