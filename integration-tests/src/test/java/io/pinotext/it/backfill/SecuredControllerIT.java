package io.pinotext.it.backfill;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinotext.it.SharedSandbox;
import io.pinotext.it.backfill.Command.Child;
import io.pinotext.sandbox.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.testng.annotations.Test;

/** A stock cluster whose controller has TLS, Basic auth and a local data folder. */
public class SecuredControllerIT {
  @Test
  public void aLoadNeedsTheCertificateAndTheCredentials() throws IOException {
    try (Sandbox sandbox =
        SharedSandbox.builder()
            .agent(false)
            .withoutKafka()
            .tls()
            .basicAuth("admin", "hunter2")
            .start()) {
      sandbox
          .controller()
          .addSchema(
              """
              {"schemaName": "t", "dimensionFieldSpecs": [{"name": "id", "dataType": "INT"}]}""");
      sandbox
          .controller()
          .addTable(
              """
              {"tableName": "t", "tableType": "OFFLINE", "segmentsConfig": {"replication": "1"},
               "tenants": {}, "metadata": {}, "tableIndexConfig": {}}""");
      Path folder = sandbox.directory();
      String token = Base64.getEncoder().encodeToString("admin:hunter2".getBytes(UTF_8));
      Path headers =
          Files.writeString(
              folder.resolve("headers.json"), "{\"Authorization\": \"Basic " + token + "\"}");
      Map<String, String> variables =
          Map.of(
              "PINOT__HOST", sandbox.controller().url(),
              "PINOT__TABLE_NAME", "t",
              "PINOT__SEGMENT_KEY", "a",
              "PINOT__INPUT_URI",
                  Files.writeString(folder.resolve("rows.json"), "{\"id\": 7}").toString(),
              "PINOT__DEEP_STORAGE_URI", folder.resolve("staging").toString());
      List<String> trust =
          List.of(
              "-Djavax.net.ssl.trustStore=" + sandbox.trustStore(),
              "-Djavax.net.ssl.trustStorePassword=" + Sandbox.STORE_PASSWORD);
      List<String> credentials = List.of("--verbose", "--headers=" + headers);

      Child untrusting = Command.spawn(List.of(), credentials, variables, folder);
      Child anonymous = Command.spawn(trust, List.of(), variables, folder);
      Child trusted = Command.spawn(trust, credentials, variables, folder);

      assertThat(untrusting.await().exits(2).says("trustStore").log()).doesNotContain(token);
      anonymous.await().exits(2).says("PINOT__CUSTOM_HEADERS_PATH");
      assertThat(trusted.await().succeeds().log()).doesNotContain(token);
      assertThat(sandbox.broker().query("SELECT id FROM t").value()).isEqualTo(7L);
    }
  }
}
