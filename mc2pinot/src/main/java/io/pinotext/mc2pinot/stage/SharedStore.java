package io.pinotext.mc2pinot.stage;

import io.pinotext.mc2pinot.input.InputFile;
import io.pinotext.mc2pinot.input.RemoteFiles;
import io.pinotext.mc2pinot.storage.Location;
import io.pinotext.mc2pinot.storage.Store;
import io.pinotext.mc2pinot.storage.StoreConfig;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** An open store that tasks can take with them. Another JVM opens it once for all its tasks. */
public final class SharedStore implements RemoteFiles, AutoCloseable {
  private static final long serialVersionUID = 1L;
  private static final Map<StoreConfig, Store> OPENED_FOR_TASKS = new ConcurrentHashMap<>();

  private final StoreConfig config;
  private final transient @Nullable Store own;

  public SharedStore(StoreConfig config) {
    this.config = config;
    this.own = config.open();
  }

  public Store get() {
    return own != null ? own : OPENED_FOR_TASKS.computeIfAbsent(config, StoreConfig::open);
  }

  public Location root() {
    return config.root();
  }

  @Override
  public void download(InputFile file, Path target) {
    get().download(Location.of(file.uri()), target);
  }

  @Override
  public void download(InputFile file, long offset, long length, Path target) {
    get().download(Location.of(file.uri()), offset, length, target);
  }

  @Override
  public byte[] read(InputFile file, long offset, int length) {
    return get().read(Location.of(file.uri()), offset, length);
  }

  @Override
  public void close() {
    if (own != null) {
      own.close();
    }
  }
}
