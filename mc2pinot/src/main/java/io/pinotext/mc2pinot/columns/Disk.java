package io.pinotext.mc2pinot.columns;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Whole reads and writes at a position, which threads may make at once on one channel. */
public final class Disk {
  /** The JDK copies through a native buffer as large as each request, and keeps it. */
  private static final int STEP = 256 << 10;

  private Disk() {}

  /** A scratch file that goes when it is closed. */
  public static FileChannel create(Path file) throws IOException {
    return FileChannel.open(
        file,
        StandardOpenOption.CREATE_NEW,
        StandardOpenOption.READ,
        StandardOpenOption.WRITE,
        StandardOpenOption.DELETE_ON_CLOSE);
  }

  public static void read(FileChannel file, long position, byte[] target, int from, int length)
      throws IOException {
    for (int done = 0; done < length; ) {
      ByteBuffer step = ByteBuffer.wrap(target, from + done, Math.min(STEP, length - done));
      int count = file.read(step, position + done);
      if (count < 0) {
        throw new EOFException("the file ends early");
      }
      done += count;
    }
  }

  public static void write(FileChannel file, long position, byte[] source) throws IOException {
    int length = source.length;
    for (int done = 0; done < length; ) {
      done +=
          file.write(ByteBuffer.wrap(source, done, Math.min(STEP, length - done)), position + done);
    }
  }
}
