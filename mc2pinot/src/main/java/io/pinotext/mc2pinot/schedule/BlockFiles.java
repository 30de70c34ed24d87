package io.pinotext.mc2pinot.schedule;

import io.pinotext.mc2pinot.columns.Disk;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.IOUtils;

/** A shuffle's blocks on local disk. A file goes as soon as its last block has been read. */
final class BlockFiles implements AutoCloseable {
  private static final int MOST_FILES = 128;

  private static final class BlockFile {
    final FileChannel channel;
    final AtomicLong length = new AtomicLong();
    final AtomicLong readsLeft = new AtomicLong();

    BlockFile(Path path) {
      try {
        channel = Disk.create(path);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private record Place(BlockKey key, BlockFile file, long offset, int length) {}

  private final Path directory;
  private final Map<Integer, BlockFile> files = new ConcurrentHashMap<>();
  private final List<Place> places = Collections.synchronizedList(new ArrayList<>());

  BlockFiles(Path directory) {
    this.directory = directory;
  }

  /** Called from many threads. */
  void add(Block block) {
    BlockFile file =
        files.computeIfAbsent(
            block.key().partition() % MOST_FILES,
            number -> new BlockFile(directory.resolve("blocks-" + number)));
    int length = block.bytes().length;
    long offset = file.length.getAndAdd(length);
    try {
      Disk.write(file.channel, offset, block.bytes());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    places.add(new Place(block.key(), file, offset, length));
  }

  List<Reader> route(int targets, Routing routing) {
    List<Reader> readers = Stream.generate(Reader::new).limit(targets).toList();
    places.sort(Comparator.comparing(Place::key));
    for (Place place : places) {
      for (int target : routing.targets(place.key())) {
        readers.get(target).remaining.add(place);
        place.file().readsLeft.incrementAndGet();
      }
    }
    places.clear();
    return readers;
  }

  /** One gather task's blocks. */
  static final class Reader implements Iterator<Block> {
    private final Deque<Place> remaining = new ArrayDeque<>();

    @Override
    public boolean hasNext() {
      return !remaining.isEmpty();
    }

    @Override
    public Block next() {
      Place place = remaining.remove();
      byte[] bytes = new byte[place.length()];
      try {
        Disk.read(place.file().channel, place.offset(), bytes, 0, bytes.length);
        if (place.file().readsLeft.decrementAndGet() == 0) {
          place.file().channel.close();
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      return new Block(place.key(), bytes);
    }
  }

  @Override
  public void close() {
    files.values().forEach(file -> IOUtils.closeQuietly(file.channel));
    FileUtils.deleteQuietly(directory.toFile());
  }
}
