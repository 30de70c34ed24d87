package io.pinotext.mc2pinot.storage;

import com.google.common.io.ByteSource;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The requests of one vendor's object store. A method makes one attempt and throws what its SDK
 * throws; {@link RemoteStore} adds retries, paging, splitting and messages.
 */
interface ObjectApi {
  String BINARY = "application/octet-stream";

  /** One page of a listing. {@code next} is null on the last. */
  record Page(List<StoredFile> files, @Nullable String next) {}

  /** The most that one upload and one delete request may hold. */
  record Limits(int parts, int keysPerDelete) {}

  /** A file that arrives in parts, in any order and from any thread. */
  interface Upload {
    /** Sends a part, numbered from 1. Sending it again replaces it. */
    void send(int number, ByteSource content) throws IOException;

    /** Makes the file visible. */
    void complete() throws IOException;

    /** Discards the parts. */
    void abort() throws IOException;

    /** Whether the parts outlive {@link #complete}, and are still to be discarded. */
    default boolean leavesParts() {
      return false;
    }
  }

  Limits limits();

  Page list(Location folder, @Nullable String page) throws IOException;

  long size(Location file) throws IOException;

  /** Copies a whole object, and fails if it differs from the store's checksum. */
  void get(Location file, OutputStream out) throws IOException;

  /** Copies the bytes from {@code first} to {@code last}, both included. */
  void get(Location file, long first, long last, OutputStream out) throws IOException;

  /** Sends an object with a checksum, so that the store refuses a damaged one. */
  void put(Location file, ByteSource content) throws IOException;

  Upload begin(Location file) throws IOException;

  /** The first page of the uploads below a folder that were neither completed nor aborted. */
  List<Upload> unfinished(Location folder) throws IOException;

  /** Deletes objects of one bucket. */
  void delete(List<Location> files) throws IOException;

  /** What a failure of the methods above means. */
  Refusal explain(Throwable failure);

  void close();
}
