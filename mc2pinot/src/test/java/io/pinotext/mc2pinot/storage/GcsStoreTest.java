package io.pinotext.mc2pinot.storage;

import static org.assertj.core.api.Assertions.assertThat;

import io.pinotext.standins.GcsStandIn;
import io.pinotext.standins.Operation;
import io.pinotext.standins.StoreStandIn;
import java.nio.file.Path;
import org.testng.annotations.Test;

public class GcsStoreTest extends RemoteStoreContract {
  @Override
  StoreStandIn startServer(Path disk) {
    return GcsStandIn.start(disk);
  }

  @Override
  String scheme() {
    return "gs";
  }

  @Override
  Operation part() {
    return Operation.PUT;
  }

  @Override
  String wrongCredentials() {
    try (GcsStandIn other = GcsStandIn.start(scratch)) {
      return other
          .credentialsJson()
          .replace(other.endpoint().toString(), server.endpoint().toString());
    }
  }

  @Test
  public void namesADamagedPrivateKey() {
    String damaged = server.credentialsJson().replace("BEGIN PRIVATE", "BEGIN RSA PRIVATE");
    assertThat(failureOf(() -> config(BUCKET, damaged).open()))
        .hasMessageContaining("private_key in " + SETTING);
  }
}
