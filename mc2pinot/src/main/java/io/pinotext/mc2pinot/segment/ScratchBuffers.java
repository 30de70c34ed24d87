package io.pinotext.mc2pinot.segment;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import org.apache.pinot.segment.spi.memory.CleanerUtil;
import org.apache.pinot.segment.spi.memory.PinotBufferFactory;
import org.apache.pinot.segment.spi.memory.PinotByteBuffer;
import org.apache.pinot.segment.spi.memory.PinotDataBuffer;

/**
 * While open, gives Pinot's code on this thread mapped files that are not forced to disk when they
 * are closed. A segment's files are packed and deleted within seconds, so waiting for the disk
 * would protect nothing.
 */
final class ScratchBuffers implements PinotBufferFactory, Closeable {
  private final PinotBufferFactory usual = PinotDataBuffer.getFactory();
  private final List<ByteBuffer> mapped = new ArrayList<>();

  private ScratchBuffers() {}

  static ScratchBuffers install() {
    ScratchBuffers buffers = new ScratchBuffers();
    PinotDataBuffer.useFactory(buffers);
    return buffers;
  }

  @Override
  public PinotDataBuffer allocateDirect(long size, ByteOrder order) {
    return usual.allocateDirect(size, order);
  }

  @Override
  public PinotDataBuffer mapFile(
      File file, boolean readOnly, long offset, long size, ByteOrder order) throws IOException {
    if (readOnly || size > Integer.MAX_VALUE || !CleanerUtil.UNMAP_SUPPORTED) {
      return usual.mapFile(file, readOnly, offset, size, order);
    }
    try (FileChannel channel =
        FileChannel.open(
            file.toPath(),
            StandardOpenOption.CREATE,
            StandardOpenOption.READ,
            StandardOpenOption.WRITE)) {
      ByteBuffer buffer = channel.map(FileChannel.MapMode.READ_WRITE, offset, size);
      mapped.add(buffer);
      return PinotByteBuffer.wrap(buffer.order(order));
    }
  }

  /** Unmaps every file, so whatever took a buffer must have been closed first. */
  @Override
  public void close() throws IOException {
    PinotDataBuffer.useFactory(usual);
    for (ByteBuffer buffer : mapped) {
      CleanerUtil.getCleaner().freeBuffer(buffer);
    }
    mapped.clear();
  }
}
