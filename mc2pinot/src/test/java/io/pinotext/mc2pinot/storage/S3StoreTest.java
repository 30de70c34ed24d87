package io.pinotext.mc2pinot.storage;

import io.pinotext.standins.S3StandIn;
import io.pinotext.standins.StoreStandIn;
import java.nio.file.Path;
import org.testng.annotations.Test;

@Test
public class S3StoreTest extends RemoteStoreContract {
  @Override
  StoreStandIn startServer(Path disk) {
    return S3StandIn.start(disk);
  }

  @Override
  String scheme() {
    return "s3";
  }

  @Override
  String wrongCredentials() {
    return server.credentialsJson().replace(S3StandIn.SECRET, "another-secret-1");
  }
}
