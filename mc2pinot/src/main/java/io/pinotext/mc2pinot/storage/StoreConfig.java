package io.pinotext.mc2pinot.storage;

import io.pinotext.mc2pinot.failure.BackfillException;
import java.io.Serializable;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * All that any JVM needs to open a store. Its text shows no secret; its serialized form holds them.
 *
 * @param root the folder that the store is opened for, outside which it deletes nothing
 * @param account null for a local store
 * @param uploadThreads how many parts of large files are sent at once
 * @param timeout how long a connection may stay silent
 * @param retries how many more times a failed call is made
 */
public record StoreConfig(
    Location root, @Nullable StoreAccount account, int uploadThreads, Duration timeout, int retries)
    implements Serializable {
  private static final int DEFAULT_UPLOAD_THREADS = 5;
  private static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(60);
  private static final int DEFAULT_RETRIES = 4;

  /**
   * Checks credentials for form, without a remote call.
   *
   * @param accountJson the credentials; ignored for a local root
   * @param setting the variable that the credentials come from, for messages
   */
  public static StoreConfig of(Location root, @Nullable String accountJson, String setting) {
    if (root.isLocal()) {
      return local(root.toPath());
    }
    if (accountJson == null || accountJson.isBlank()) {
      throw BackfillException.settings(
          setting + " is not set, and " + root + " needs credentials.",
          "Set it to the account's JSON.");
    }
    StoreAccount account = StoreAccount.parse(root.scheme(), accountJson, setting);
    return new StoreConfig(root, account, DEFAULT_UPLOAD_THREADS, DEFAULT_TIMEOUT, DEFAULT_RETRIES);
  }

  public static StoreConfig local(Path root) {
    return new StoreConfig(
        Location.of(root), null, DEFAULT_UPLOAD_THREADS, DEFAULT_TIMEOUT, DEFAULT_RETRIES);
  }

  public StoreConfig withUploadThreads(int threads) {
    return new StoreConfig(root, account, threads, timeout, retries);
  }

  public StoreConfig withTimeout(Duration silence) {
    return new StoreConfig(root, account, uploadThreads, silence, retries);
  }

  public StoreConfig withRetries(int count) {
    return new StoreConfig(root, account, uploadThreads, timeout, count);
  }

  /** Opens the store, loading the SDK of no other. It makes no remote call. */
  public Store open() {
    return account == null ? new LocalStore(root) : new RemoteStore(this, account, connect());
  }

  ObjectApi connect() {
    if (account instanceof StoreAccount.Oss oss) {
      return new OssApi(oss, timeout);
    }
    if (account instanceof StoreAccount.S3 s3) {
      return new S3Api(s3, timeout);
    }
    return new GcsApi((StoreAccount.Gcs) Objects.requireNonNull(account), timeout);
  }
}
