package io.pinotext.mc2pinot.settings;

import io.pinotext.mc2pinot.storage.Location;
import io.pinotext.mc2pinot.storage.StoreConfig;
import java.nio.file.Path;

/** Which stores a run uses, and with which account. */
public record StoreSettings(Settings settings) {
  public Location deepStoreRoot() {
    return settings.has(Setting.DEEP_STORE)
        ? settings.location(Setting.DEEP_STORE)
        : Location.of(Path.of(System.getProperty("java.io.tmpdir"), "mc2pinot"));
  }

  public StoreConfig deepStore() {
    Location root = deepStoreRoot();
    return config(root, deepStoreAccount(root))
        .withUploadThreads(settings.number(Setting.UPLOAD_THREADS));
  }

  public StoreConfig exportStore() {
    Location root = settings.location(Setting.EXPORT_URI);
    if (root.scheme() != Location.Scheme.OSS) {
      throw settings.invalid(Setting.EXPORT_URI, "an OSS folder, such as oss://bucket/staging/");
    }
    return config(root, Setting.EXPORT_ACCOUNT);
  }

  /** Input on OSS is read with the export's account if there is one. */
  public StoreConfig inputStore() {
    Location root = settings.location(Setting.INPUT);
    boolean asExport = root.scheme() == Location.Scheme.OSS && settings.has(Setting.EXPORT_ACCOUNT);
    return config(root, asExport ? Setting.EXPORT_ACCOUNT : deepStoreAccount(root));
  }

  private static Setting deepStoreAccount(Location root) {
    return switch (root.scheme()) {
      case OSS, FILE -> Setting.OSS_ACCOUNT;
      case S3 -> Setting.S3_ACCOUNT;
      case GS -> Setting.GCS_ACCOUNT;
    };
  }

  private StoreConfig config(Location root, Setting account) {
    return StoreConfig.of(root, settings.optional(account).orElse(null), account.variable())
        .withTimeout(settings.duration(Setting.TIMEOUT))
        .withRetries(settings.number(Setting.RETRIES));
  }
}
