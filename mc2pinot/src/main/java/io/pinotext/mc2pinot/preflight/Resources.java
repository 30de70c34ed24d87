package io.pinotext.mc2pinot.preflight;

import io.pinotext.mc2pinot.stage.SharedStore;
import io.pinotext.mc2pinot.storage.StoreConfig;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** The clients that a run has opened. */
public final class Resources implements AutoCloseable {
  private final List<SharedStore> stores = new CopyOnWriteArrayList<>();
  private final List<Runnable> stopActions = new CopyOnWriteArrayList<>();

  SharedStore open(StoreConfig config) {
    SharedStore store = new SharedStore(config);
    stores.add(store);
    return store;
  }

  void onStop(Runnable action) {
    stopActions.add(action);
  }

  /** Stops remote work, from any thread, even if the run's own thread is stuck in a call. */
  public void stop() {
    stopActions.forEach(Runnable::run);
  }

  @Override
  public void close() {
    stores.forEach(SharedStore::close);
  }
}
