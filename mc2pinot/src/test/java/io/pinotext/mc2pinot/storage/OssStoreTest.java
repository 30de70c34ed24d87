package io.pinotext.mc2pinot.storage;

import static org.assertj.core.api.Assertions.assertThat;

import io.pinotext.standins.AliyunKeys;
import io.pinotext.standins.Operation;
import io.pinotext.standins.OssStandIn;
import io.pinotext.standins.StoreStandIn;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.testng.annotations.Test;

public class OssStoreTest extends RemoteStoreContract {
  private OssStandIn oss;

  @Override
  StoreStandIn startServer(Path disk) {
    oss = OssStandIn.start(disk);
    return oss;
  }

  @Override
  String scheme() {
    return "oss";
  }

  @Override
  String wrongCredentials() {
    return oss.stsCredentialsJson().replace(AliyunKeys.SECRET, "another-secret-1");
  }

  @Test
  public void worksWithAnStsToken() throws IOException {
    try (Store temporary = config(BUCKET, oss.stsCredentialsJson()).open()) {
      assertThat(temporary.read(given("file", TEXT))).contains(TEXT);
    }
  }

  @Test
  public void signsWithV1WhenTold() throws IOException {
    Location file = given("file", TEXT);
    String v1 = oss.credentialsJson().replace("{", "{\"signature_version\":\"V1\",");
    try (Store old = config(BUCKET, v1).open()) {
      assertThat(failureOf(() -> old.list(folder))).hasMessageContaining("V4");
      oss.acceptV1(true);
      assertThat(old.list(folder)).containsExactly(new StoredFile(file, TEXT.length));
    } finally {
      oss.acceptV1(false);
    }
  }

  @Test
  public void timesOutOnAServerThatStopsReading() {
    server.faults().hang(Operation.PUT);
    byte[] moreThanSocketsBuffer = new byte[32 << 20];
    try (Store hasty = config.withTimeout(Duration.ofMillis(100)).withRetries(0).open()) {
      assertThat(failureOf(() -> hasty.write(folder.resolve("file"), moreThanSocketsBuffer)))
          .hasMessageContaining("Timeout");
    }
  }
}
