package io.pinotext.mc2pinot.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.google.common.base.Throwables;
import com.google.common.io.ByteSource;
import io.pinotext.mc2pinot.failure.BackfillException;
import io.pinotext.mc2pinot.failure.BackfillException.Category;
import io.pinotext.standins.Faults;
import io.pinotext.standins.Operation;
import io.pinotext.standins.StoreStandIn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.testng.annotations.AfterMethod;
import org.testng.annotations.Test;

/** What the object stores promise when the service or the network misbehaves. */
public abstract class RemoteStoreContract extends StoreContract {
  static final String SETTING = "THE_ACCOUNT";

  StoreStandIn server;

  abstract StoreStandIn startServer(Path disk);

  abstract String scheme();

  /** Well-formed credentials whose signature the server will not accept. */
  abstract String wrongCredentials();

  Operation part() {
    return Operation.UPLOAD_PART;
  }

  @Override
  StoreConfig start(Path disk) {
    server = startServer(disk);
    server.createBucket(BUCKET);
    return config(BUCKET, server.credentialsJson());
  }

  StoreConfig config(String bucket, String credentials) {
    return StoreConfig.of(Location.parse(scheme() + "://" + bucket), credentials, SETTING)
        .withRetries(1)
        .withTimeout(Duration.ofSeconds(20));
  }

  @Override
  void stop() {
    server.close();
  }

  @AfterMethod
  public void heal() {
    server.faults().clear();
  }

  static BackfillException failureOf(Runnable call) {
    BackfillException failure = catchThrowableOfType(BackfillException.class, call::run);
    assertThat(failure).isNotNull();
    return failure;
  }

  private List<ObjectApi.Upload> unfinished(Location under) throws IOException {
    ObjectApi api = config.connect();
    try {
      return api.unfinished(under);
    } finally {
      api.close();
    }
  }

  @Test
  public void outlastsAPassingFailure() {
    List.of(Operation.PUT, Operation.LIST, Operation.DELETE)
        .forEach(operation -> server.faults().fail(operation, 1));
    Location file = folder.resolve("file");
    store.write(file, TEXT);
    assertThat(store.list(folder)).hasSize(1);
    store.delete(List.of(file));
    assertThat(onDisk.resolve("file")).doesNotExist();
  }

  @Test
  public void givesUpAfterItsRetries() {
    server.faults().fail(Operation.HEAD, Faults.ALWAYS);
    assertThat(failureOf(() -> store.stat(folder)).category()).isEqualTo(Category.SERVICE);
    assertThat(server.faults().count(Operation.HEAD)).isEqualTo(2);
  }

  @Test
  public void doesNotRetryWhatIsDenied() {
    server.faults().deny(Operation.PUT);
    BackfillException failure = failureOf(() -> store.write(folder.resolve("file"), TEXT));
    assertThat(failure.category()).isEqualTo(Category.SETTINGS);
    assertThat(failure.remedy()).contains(SETTING);
    assertThat(server.faults().count(Operation.PUT)).isEqualTo(1);
  }

  @Test
  public void blamesSettingsForAWrongKeyWithoutShowingIt() {
    try (Store wrong = config(BUCKET, wrongCredentials()).open()) {
      BackfillException failure = failureOf(() -> wrong.list(folder));
      assertThat(failure.category()).isEqualTo(Category.SETTINGS);
      assertThat(Throwables.getStackTraceAsString(failure) + config(BUCKET, wrongCredentials()))
          .doesNotContain("-secret-", "-token-", "PRIVATE KEY");
    }
  }

  @Test
  public void tellsAMissingBucketFromAnEmptyOne() {
    StoreConfig other = config("no-such-bucket", server.credentialsJson());
    try (Store wrong = other.open()) {
      assertThat(failureOf(() -> wrong.list(other.root())).category()).isEqualTo(Category.SETTINGS);
      assertThat(failureOf(() -> wrong.read(other.root().resolve("file"))).category())
          .isEqualTo(Category.SETTINGS);
    }
  }

  @Test
  public void neverReturnsADamagedDownload() {
    Location file = folder.resolve("file");
    store.write(file, TEXT);
    server.faults().corrupt(Operation.GET, 1);
    store.download(file, scratch.resolve("copy"));
    assertThat(scratch.resolve("copy")).hasBinaryContent(TEXT);
    server.faults().corrupt(Operation.GET, Faults.ALWAYS);
    assertThat(failureOf(() -> store.read(file))).hasMessageContaining("checksum");
  }

  @Test
  public void neverStoresADamagedUpload() {
    server.faults().corrupt(Operation.PUT, Faults.ALWAYS);
    failureOf(() -> store.write(folder.resolve("file"), new byte[10_000]));
    assertThat(onDisk.resolve("file")).doesNotExist();
  }

  @Test
  public void repairsADamagedPartAndALostAnswer() throws IOException {
    server.faults().corrupt(part(), 1);
    server.faults().loseReply(Operation.COMPLETE_UPLOAD, 1);
    store.upload(largeFile(), folder.resolve("file"));
    assertThat(Files.mismatch(largeFile(), onDisk.resolve("file"))).isEqualTo(-1);
    assertThat(unfinished(folder)).isEmpty();
  }

  @Test
  public void leavesNothingOfAFailedUpload() throws IOException {
    Path source = largeFile();
    server.faults().fail(Operation.COMPLETE_UPLOAD, Faults.ALWAYS);
    failureOf(() -> store.upload(source, folder.resolve("file")));
    assertThat(filesOnDisk()).isEmpty();
    assertThat(unfinished(folder)).isEmpty();
  }

  @Test
  public void stopsAHungUploadWhenInterrupted() throws Exception {
    Path source = largeFile();
    Faults.Hang hang = server.faults().hang(part());
    FutureTask<Boolean> keptInterrupt =
        new FutureTask<>(
            () -> {
              failureOf(() -> store.upload(source, folder.resolve("file")));
              return Thread.interrupted();
            });
    Thread uploader = new Thread(keptInterrupt);
    uploader.start();
    hang.awaitReached();
    uploader.interrupt();
    assertThat(keptInterrupt.get(10, TimeUnit.SECONDS)).isTrue();
    assertThat(unfinished(folder)).isEmpty();
  }

  @Test
  public void abortsWhatAKilledProcessLeftInOneFolder() throws IOException {
    ObjectApi killed = config.connect();
    killed.begin(folder.resolve("a/file")).send(1, ByteSource.wrap(TEXT));
    killed.begin(folder.resolve("a_1/file")).send(1, ByteSource.wrap(TEXT));
    killed.close();
    assertThat(store.list(folder)).isEmpty();
    store.abortUploads(folder.resolve("a"));
    assertThat(unfinished(folder.resolve("a"))).isEmpty();
    assertThat(unfinished(folder.resolve("a_1"))).hasSize(1);
  }

  @Test
  public void timesOutOnASilentServer() {
    server.faults().hang(Operation.LIST);
    try (Store hasty = config.withTimeout(Duration.ofMillis(200)).withRetries(0).open()) {
      assertThat(failureOf(() -> hasty.list(folder))).hasMessageContaining("Timeout");
    }
  }
}
