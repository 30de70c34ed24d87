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
  private final InputFile file;
  private final RemoteFiles remote;
  private final @Nullable Path copy;
  private final long copyStart;
  private final long copyEnd;
  private @Nullable FileChannel channel;

  private FileBytes(InputFile file, RemoteFiles remote, @Nullable Path copy, long start, long end) {
    this.file = file;
    this.remote = remote;
    this.copy = copy;
    copyStart = start;
    copyEnd = end;
  }

  /** Reads a file where it is. */
  public static FileBytes inPlace(InputFile file, RemoteFiles remote) {
    return new FileBytes(file, remote, file.isLocal() ? Path.of(file.uri()) : null, 0, file.size());
  }

  /**
   * Downloads what a slice needs to {@code target}, which goes on {@link #close}. Stores keep
   * checksums of whole files only, so a large share of a file is worth the whole of it.
   */
  public static FileBytes fetch(Slice slice, RemoteFiles remote, Path target) {
    InputFile file = slice.file();
    long length = slice.endByte() - slice.firstByte();
    if (file.isLocal()) {
      return inPlace(file, remote);
    }
    if (length >= file.size() / 3) {
      remote.download(file, target);
      return new FileBytes(file, remote, target, 0, file.size());
    }
    remote.download(file, slice.firstByte(), length, target);
    return new FileBytes(file, remote, target, slice.firstByte(), slice.endByte());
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
    if (copy != null && position >= copyStart && position + length <= copyEnd) {
      if (channel == null) {
        channel = FileChannel.open(copy);
      }
      Disk.read(channel, position - copyStart, target, from, length);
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
    if (copy != null && !file.isLocal()) {
      Files.deleteIfExists(copy);
    }
  }
}
