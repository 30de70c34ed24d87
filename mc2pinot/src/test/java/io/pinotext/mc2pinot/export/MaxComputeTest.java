package io.pinotext.mc2pinot.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.google.common.base.Throwables;
import com.google.common.collect.Iterables;
import io.pinotext.mc2pinot.failure.BackfillException;
import io.pinotext.mc2pinot.failure.BackfillException.Category;
import io.pinotext.mc2pinot.input.InputFormat;
import io.pinotext.mc2pinot.storage.Location;
import io.pinotext.mc2pinot.storage.Store;
import io.pinotext.mc2pinot.storage.StoreConfig;
import io.pinotext.standins.AliyunKeys;
import io.pinotext.standins.Faults;
import io.pinotext.standins.MaxComputeStandIn;
import io.pinotext.standins.MaxComputeStandIn.Status;
import io.pinotext.standins.Operation;
import io.pinotext.standins.OssStandIn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.FileUtils;
import org.testng.annotations.AfterClass;
import org.testng.annotations.AfterMethod;
import org.testng.annotations.BeforeClass;
import org.testng.annotations.BeforeMethod;
import org.testng.annotations.Test;

public class MaxComputeTest {
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  private Path disk;
  private OssStandIn oss;
  private Store store;
  private MaxComputeStandIn server;
  private MaxCompute client;
  private Location folder;

  @BeforeClass
  public void start() throws IOException {
    disk = Files.createTempDirectory("export");
    oss = OssStandIn.start(disk);
    oss.createBucket("bucket");
    store = StoreConfig.of(Location.parse("oss://bucket"), oss.credentialsJson(), "OSS").open();
    server = MaxComputeStandIn.start(disk);
    server.execute("CREATE TABLE orders AS SELECT range AS orderId FROM range(3)");
  }

  @AfterClass(alwaysRun = true)
  public void stop() throws IOException {
    store.close();
    server.close();
    oss.close();
    FileUtils.deleteDirectory(disk.toFile());
  }

  @BeforeMethod
  public void connect() {
    client = client(server.credentialsJson());
    folder = Location.parse("oss://bucket/" + UUID.randomUUID());
  }

  @AfterMethod
  public void heal() {
    server.faults().clear();
    server.odpsLayout(false);
  }

  private static MaxCompute client(String json) {
    return new MaxCompute(MaxComputeAccount.parse(json, "MC"), PATIENCE, 1);
  }

  private Unload unload(String text) {
    return new Unload(Query.parse(text), folder, server.roleArn(), InputFormat.JSON);
  }

  private String submit() {
    return client.submit(unload("SELECT * FROM orders"));
  }

  private MaxComputeStandIn.Instance job() {
    return Iterables.getLast(server.instances());
  }

  private void assertExportedOnce() {
    List<String> rows =
        ExportFiles.list(store, folder).stream()
            .flatMap(file -> new String(store.read(file.location()).orElseThrow(), UTF_8).lines())
            .toList();
    assertThat(rows)
        .containsExactlyInAnyOrder("{\"orderid\":0}", "{\"orderid\":1}", "{\"orderid\":2}");
  }

  private static BackfillException failureOf(Runnable call, Category category) {
    BackfillException failure = catchThrowableOfType(BackfillException.class, call::run);
    assertThat(failure).isNotNull();
    assertThat(failure.category()).as(failure.getMessage()).isEqualTo(category);
    assertThat(Throwables.getStackTraceAsString(failure)).doesNotContain("-secret-", "-token-");
    return failure;
  }

  @Test
  public void exportsAQueryFileAsUsersWriteIt() {
    Unload unload =
        unload(
            "\uFEFF-- daily\r\nSET odps.sql.hive.compatible=false;\r\n"
                + "WITH o AS (SELECT * FROM orders WHERE 'a;<&' <> ']]>')\r\nSELECT * FROM o; -- end");
    client.check();
    client.await(client.submit(unload), PATIENCE);
    assertExportedOnce();
    assertThat(job().sql()).isEqualTo(unload.sql());
    assertThat(job().hints())
        .containsEntry("odps.sql.hive.compatible", "false")
        .containsEntry("odps.sql.split.hive.bridge", "true");
  }

  @Test
  public void exportsParquetWithTemporaryCredentials() {
    client = client(server.stsCredentialsJson());
    Unload unload = new Unload(Query.parse("FROM orders"), folder, null, InputFormat.PARQUET);
    client.await(client.submit(unload), PATIENCE);
    assertThat(ExportFiles.list(store, folder))
        .extracting(file -> new String(store.read(file.location(), 0, 4), UTF_8))
        .containsExactly("PAR1", "PAR1");
  }

  @Test
  public void keepsAnAwkwardDestinationAsTextInItsOwnSpelling() {
    folder = Location.parse("oss://oss.invalid/bucket/it's; 100%s/");
    server.odpsLayout(true);
    client.await(submit(), PATIENCE);
    assertThat(job().sql()).contains("LOCATION 'oss://oss.invalid/bucket/it\\'s\\; 100%s/'\n");
    assertExportedOnce();
  }

  @Test
  public void paysForOneJobWhenAnAnswerIsLost() {
    int before = server.instances().size();
    server.faults().loseReply(Operation.SUBMIT, 1);
    server.faults().fail(Operation.POLL, 1);
    client.await(submit(), PATIENCE);
    assertThat(server.faults().count(Operation.SUBMIT)).isEqualTo(2);
    assertThat(server.instances()).hasSize(before + 1);
    assertExportedOnce();
  }

  @Test
  public void checksTheKeyAndProjectButNeedsNoRightToDescribe() {
    String json = server.credentialsJson();
    assertThat(
            failureOf(
                client(json.replace(AliyunKeys.SECRET, "x-secret-y"))::check, Category.SETTINGS))
        .hasMessageContaining("SignatureNotMatch");
    assertThat(failureOf(client(json.replace("stand_in", "other"))::check, Category.SETTINGS))
        .hasMessageContaining("no project other");
    server.faults().deny(Operation.DESCRIBE_PROJECT);
    client.check();
  }

  @Test
  public void blamesTheQueryForItsOwnError() {
    String id = client.submit(unload("SELECT * FROM nowhere"));
    assertThat(failureOf(() -> client.await(id, PATIENCE), Category.SETTINGS))
        .hasMessageContainingAll(id, "nowhere");
  }

  @Test
  public void blamesTheServiceForAFailedJobAndHidesItsLogViewToken() {
    server.faults().fail(Operation.QUERY, 1);
    assertThat(failureOf(() -> client.await(submit(), PATIENCE), Category.SERVICE))
        .hasMessageContaining("token=<hidden>");
  }

  @Test
  public void stopsAJobThatOutlastsItsLimit() {
    server.faults().hang(Operation.QUERY);
    failureOf(() -> client.await(submit(), Duration.ZERO), Category.SERVICE);
    assertThat(job().status()).isEqualTo(Status.CANCELLED);
  }

  @Test
  public void stopsAJobThatItCannotFollow() {
    server.faults().hang(Operation.QUERY);
    server.faults().fail(Operation.POLL, Faults.ALWAYS);
    failureOf(() -> client.await(submit(), PATIENCE), Category.SERVICE);
    assertThat(job().status()).isEqualTo(Status.CANCELLED);
  }

  @Test
  public void stopsAJobWhenInterruptedEvenBeforeItsIdArrives() {
    server.faults().hang(Operation.QUERY);
    Thread.currentThread().interrupt();
    failureOf(() -> client.await(submit(), PATIENCE), Category.SERVICE);
    assertThat(Thread.interrupted()).isTrue();
    assertThat(job().status()).isEqualTo(Status.CANCELLED);
  }

  @Test
  public void cancelsAJobThatIsStillBeingSubmitted() throws Exception {
    server.faults().hang(Operation.QUERY);
    Faults.Hang submission = server.faults().hang(Operation.SUBMIT);
    CompletableFuture<String> id = CompletableFuture.supplyAsync(this::submit);
    submission.awaitReached();
    Thread hook = new Thread(client::cancel);
    hook.start();
    submission.release();
    hook.join(PATIENCE.toMillis());
    String started = id.get(10, TimeUnit.SECONDS);
    assertThat(failureOf(() -> client.await(started, PATIENCE), Category.SERVICE))
        .hasMessageContaining("was stopped");
    failureOf(this::submit, Category.SERVICE);
  }

  @Test
  public void stoppingWhatIsOverChangesNothing() {
    String id = submit();
    client.await(id, PATIENCE);
    client.stop(id);
    client.stop("unknown");
    assertThat(job().status()).isEqualTo(Status.SUCCESS);
  }

  @Test
  public void fingerprintsWhatIsExportedButNotWhere() {
    String first = unload("SELECT 1").fingerprint();
    folder = folder.resolve("elsewhere");
    assertThat(unload("SELECT 1; -- again").fingerprint()).isEqualTo(first);
    assertThat(unload("SET a=b; SELECT 1").fingerprint()).isNotEqualTo(first);
    assertThat(unload("SELECT 2").fingerprint()).isNotEqualTo(first);
  }
}
