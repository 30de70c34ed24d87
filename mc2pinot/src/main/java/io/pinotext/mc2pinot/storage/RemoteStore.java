package io.pinotext.mc2pinot.storage;

import com.google.common.collect.Lists;
import com.google.common.io.ByteSource;
import com.google.common.io.CountingOutputStream;
import com.google.common.math.LongMath;
import com.google.common.util.concurrent.Futures;
import com.google.common.util.concurrent.ListenableFuture;
import com.google.common.util.concurrent.ListeningExecutorService;
import com.google.common.util.concurrent.MoreExecutors;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.pinotext.mc2pinot.failure.BackfillException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.RoundingMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** What the three object stores have in common: paging, batching and uploads in parts. */
final class RemoteStore implements Store {
  static final long PART_BYTES = 16L << 20;
  private static final boolean DONE = true;

  private final Location root;
  private final ObjectApi api;
  private final RemoteCalls calls;
  private final RemoteCalls lastCalls;
  private final ListeningExecutorService threads;
  private final Set<ObjectApi.Upload> inFlight = ConcurrentHashMap.newKeySet();

  RemoteStore(StoreConfig config, StoreAccount account, ObjectApi api) {
    this.root = config.root();
    this.api = api;
    this.calls = calls(config, account, api, config.retries());
    this.lastCalls = calls(config, account, api, Math.min(1, config.retries()));
    this.threads =
        MoreExecutors.listeningDecorator(
            Executors.newFixedThreadPool(
                config.uploadThreads(),
                new ThreadFactoryBuilder().setDaemon(true).setNameFormat("store-%d").build()));
  }

  private static RemoteCalls calls(
      StoreConfig config, StoreAccount account, ObjectApi api, int retries) {
    return new RemoteCalls(
        account.setting(), config.timeout(), retries, api::explain, account::hideSecrets);
  }

  @Override
  public List<StoredFile> list(Location folder) {
    List<StoredFile> files = new ArrayList<>();
    String next = null;
    do {
      String token = next;
      ObjectApi.Page page = calls.call("list " + folder, () -> api.list(folder, token));
      files.addAll(page.files());
      next = page.next();
    } while (next != null);
    // Consoles mark a folder with an empty object whose key ends in a slash.
    files.removeIf(file -> file.location().name().isEmpty() || file.location().isUnfinished());
    files.sort(Comparator.comparing(file -> file.location().key()));
    return files;
  }

  @Override
  public Optional<StoredFile> stat(Location file) {
    return file.key().isEmpty()
        ? Optional.empty()
        : calls.find("read " + file, () -> new StoredFile(file, api.size(file)));
  }

  @Override
  public void download(Location file, Path target) {
    calls.transfer(
        "download " + file,
        attempt -> {
          api.get(file, attempt.watch(() -> Files.newOutputStream(target)));
          return DONE;
        });
  }

  @Override
  public void download(Location file, long offset, long length, Path target) {
    copyRange(file, offset, length, () -> Files.newOutputStream(target));
  }

  @Override
  public byte[] read(Location file, long offset, int length) {
    return copyRange(file, offset, length, () -> new ByteArrayOutputStream(length)).toByteArray();
  }

  private <T extends OutputStream> T copyRange(
      Location file, long offset, long length, Attempt.Opener<T> target) {
    return calls.transfer(
        "read " + file,
        attempt -> {
          T out = attempt.open(target);
          CountingOutputStream counted = new CountingOutputStream(attempt.watch(() -> out));
          if (length > 0) {
            api.get(file, offset, offset + length - 1, counted);
          }
          if (counted.getCount() != length) {
            throw new IOException(
                "got " + counted.getCount() + " of the " + length + " bytes at " + offset);
          }
          return out;
        });
  }

  @Override
  public Optional<byte[]> read(Location file) {
    return calls.transferIfPresent(
        "read " + file,
        attempt -> {
          ByteArrayOutputStream content = new ByteArrayOutputStream();
          api.get(file, attempt.watch(() -> content));
          return content.toByteArray();
        });
  }

  @Override
  public void write(Location file, byte[] content) {
    put(file, ByteSource.wrap(content));
  }

  private void put(Location file, ByteSource content) {
    calls.transfer(
        "write " + file,
        attempt -> {
          api.put(file, attempt.watch(content));
          return DONE;
        });
  }

  @Override
  public void upload(Path source, Location file) {
    ByteSource content = com.google.common.io.Files.asByteSource(source.toFile());
    long size = source.toFile().length();
    if (size <= PART_BYTES) {
      put(file, content);
      return;
    }
    for (int round = 0; round < 2; round++) {
      if (uploadInParts(file, content, size)) {
        return;
      }
    }
    throw BackfillException.service(
        "The upload of " + file + " was discarded twice before it was complete.",
        "Check that nothing else cleans that folder, then run again.",
        null);
  }

  /**
   * False if the store no longer knew the upload at its end. That is also what it says when it did
   * complete the upload and its answer was lost, so the file must be sent again to be sure.
   */
  private boolean uploadInParts(Location file, ByteSource content, long size) {
    String action = "write " + file;
    long partSize =
        Math.max(PART_BYTES, LongMath.divide(size, api.limits().parts(), RoundingMode.CEILING));
    ObjectApi.Upload upload = calls.call(action, () -> api.begin(file));
    inFlight.add(upload);
    try {
      List<Runnable> parts = new ArrayList<>();
      for (long offset = 0; offset < size; offset += partSize) {
        int number = parts.size() + 1;
        ByteSource part = content.slice(offset, partSize);
        Attempt.Request<Boolean> send =
            attempt -> {
              upload.send(number, attempt.watch(part));
              return DONE;
            };
        parts.add(() -> calls.transfer(action, send));
      }
      inParallel(action, parts);
      boolean completed = calls.find(action, done(upload::complete)).isPresent();
      if (completed && !upload.leavesParts()) {
        inFlight.remove(upload);
      }
      return completed;
    } finally {
      discard(upload);
    }
  }

  private void discard(ObjectApi.Upload upload) {
    if (!inFlight.remove(upload)) {
      return;
    }
    boolean interrupted = Thread.interrupted();
    try {
      lastCalls.find("abort an upload", done(upload::abort));
    } catch (BackfillException e) {
      // The caller's own outcome matters more. The next clean-up of the folder finds the parts.
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  @Override
  public void delete(Collection<Location> files) {
    files.forEach(root::relativize);
    List<Runnable> requests = new ArrayList<>();
    for (List<Location> batch : Lists.partition(List.copyOf(files), api.limits().keysPerDelete())) {
      requests.add(() -> calls.find("delete " + batch.get(0), done(() -> api.delete(batch))));
    }
    inParallel("delete files under " + root, requests);
  }

  @Override
  public void abortUploads(Location folder) {
    root.relativize(folder);
    String action = "abort the unfinished uploads under " + folder;
    boolean abortedAny;
    do {
      abortedAny = false;
      for (ObjectApi.Upload upload : calls.call(action, () -> api.unfinished(folder))) {
        abortedAny |= calls.find(action, done(upload::abort)).isPresent();
      }
    } while (abortedAny);
  }

  /** Runs jobs on the store's threads. The first failure stops the others. */
  private void inParallel(String action, List<Runnable> jobs) {
    List<ListenableFuture<?>> started = new ArrayList<>();
    jobs.forEach(job -> started.add(threads.submit(job)));
    try {
      Futures.allAsList(started).get();
    } catch (InterruptedException e) {
      throw RemoteCalls.interrupted(action);
    } catch (CancellationException e) {
      throw BackfillException.service(
          "Could not " + action + ", as the store was closed.", "Run again.", e);
    } catch (ExecutionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    } finally {
      started.forEach(job -> job.cancel(true));
    }
  }

  private interface Step {
    void run() throws IOException;
  }

  private static RemoteCalls.Call<Boolean> done(Step step) {
    return () -> {
      step.run();
      return DONE;
    };
  }

  @Override
  public void close() {
    // A job that never starts would leave its caller waiting, so each one gets to fail.
    threads.shutdownNow().forEach(job -> ((Future<?>) job).cancel(false));
    inFlight.forEach(this::discard);
    api.close();
  }
}
