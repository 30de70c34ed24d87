package io.pinotext.mc2pinot.storage;

import io.pinotext.mc2pinot.failure.BackfillException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/**
 * A file system or object store, opened by {@link StoreConfig#open}. Threads may share one.
 *
 * <p>Every call has a time-out, retries what may pass a bounded number of times, and then throws
 * {@link BackfillException}. A file that is being written is never visible in part: readers see
 * what was there before, or all of it.
 */
public interface Store extends AutoCloseable {
  /** The files at any depth below a folder, in order of key. None if there is no such folder. */
  List<StoredFile> list(Location folder);

  /** The file at a location. Empty if there is nothing there, or a folder. */
  Optional<StoredFile> stat(Location file);

  /** Copies a file over {@code target}, and checks it against the store's checksum. */
  void download(Location file, Path target);

  /**
   * Copies a range of a file, which must lie inside it, over {@code target}. Stores keep no
   * checksum of a range, so only its length is checked.
   */
  void download(Location file, long offset, long length, Path target);

  /** Reads a range of a file, which must lie inside it. */
  byte[] read(Location file, long offset, int length);

  /** Reads a small file. Empty if there is none. */
  Optional<byte[]> read(Location file);

  /** Creates or replaces a small file. */
  void write(Location file, byte[] content);

  /** Creates or replaces a file of any size. A failed upload leaves no parts behind. */
  void upload(Path source, Location file);

  /** Deletes files, which must lie under the store's root. One that is already gone is no error. */
  void delete(Collection<Location> files);

  /**
   * Discards the unfinished uploads below a folder, which a killed process leaves. They do not show
   * in {@link #list}, but take up paid space.
   */
  void abortUploads(Location folder);

  /** Aborts this store's uploads in flight, and releases its connections. */
  @Override
  void close();
}
