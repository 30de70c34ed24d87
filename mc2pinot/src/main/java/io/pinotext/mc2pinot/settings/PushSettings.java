package io.pinotext.mc2pinot.settings;

import io.pinotext.mc2pinot.storage.Location;
import java.time.Duration;

/**
 * How staged segments reach the controller.
 *
 * @param deepStoreUri the deep store's root as Pinot reads it, without a final slash
 */
public record PushSettings(
    Mode mode,
    boolean copy,
    Location deepStore,
    String deepStoreUri,
    int threads,
    Duration delay,
    Duration onlineTimeout) {

  /** What is sent of each segment: its metadata, its URI, or all of it. */
  public enum Mode {
    METADATA,
    URI,
    FILE
  }

  public static PushSettings of(Settings settings) {
    Location deepStore = new StoreSettings(settings).deepStoreRoot();
    Mode mode = deepStore.isLocal() ? Mode.FILE : settings.choice(Setting.PUSH_MODE, Mode.class);
    String uri = settings.optional(Setting.DOWNLOAD_URI).orElse(deepStore.toUri().toASCIIString());
    if (!uri.matches("[A-Za-z][A-Za-z0-9+.-]*:/[!-~]*")) {
      throw settings.invalid(Setting.DOWNLOAD_URI, "an escaped URI such as s3://bucket/path");
    }
    Duration delay = settings.duration(Setting.PUSH_DELAY);
    return new PushSettings(
        mode,
        settings.isOn(Setting.DEEP_STORE_COPY),
        deepStore,
        uri.replaceAll("/+$", ""),
        delay.isZero() ? settings.number(Setting.PUSH_THREADS) : 1,
        delay,
        settings.duration(Setting.ONLINE_TIMEOUT));
  }

  /** A staged file as Pinot reads it. The names of tables, keys and runs need no escaping. */
  public String downloadUri(Location file) {
    return deepStoreUri + "/" + deepStore.relativize(file);
  }
}
