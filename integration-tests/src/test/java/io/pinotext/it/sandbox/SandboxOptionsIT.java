package io.pinotext.it.sandbox;

import static io.pinotext.sandbox.Role.BROKER;
import static io.pinotext.sandbox.Role.SERVER_1;
import static io.pinotext.sandbox.Role.SERVER_2;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinotext.it.SharedSandbox;
import io.pinotext.sandbox.Sandbox;
import java.util.List;
import org.testng.SkipException;
import org.testng.annotations.AfterClass;
import org.testng.annotations.BeforeClass;
import org.testng.annotations.Test;

/** One cluster with every option that the shared one lacks: plain jars, TLS, a login and gRPC. */
public class SandboxOptionsIT {
  private static final String AGENT_LINE = "consumingOverride on";

  private Sandbox sandbox;

  @BeforeClass
  public void start() {
    sandbox =
        SharedSandbox.builder()
            .plainJars()
            .tls()
            .basicAuth("admin", "secret")
            .agent(SERVER_2, false)
            .config(BROKER, "pinot.broker.request.handler.type", "grpc")
            .start();
  }

  @AfterClass(alwaysRun = true)
  public void stop() {
    if (sandbox != null) {
      sandbox.close();
    }
  }

  @Test
  public void theAgentIsChosenPerServer() {
    assertThat(sandbox.node(SERVER_1).log()).contains(AGENT_LINE);
    assertThat(sandbox.node(SERVER_2).log()).doesNotContain(AGENT_LINE);
  }

  @Test
  public void pinotIsRelocatedUnlessPlainJarsAreAskedFor() {
    if (SharedSandbox.onPinotHome()) {
      throw new SkipException("An unpacked Pinot brings its own jars");
    }
    assertThat(runsRelocatedJars(sandbox)).isFalse();
    assertThat(runsRelocatedJars(SharedSandbox.get())).isTrue();
  }

  @Test
  public void theAgentKeepsAnOverrideOnPlainJarsAndServersCommitThroughTheSecuredController() {
    Orders orders = new Orders(sandbox, "secured");
    sandbox.kafka().createTopic("secured", 1);
    String override =
        """
        , "fieldConfigList": [{"name": "city", "encodingType": "RAW",
          "consumingOverride": {"encodingType": "DICTIONARY"}}]
        """;
    orders.add(orders.realtime(sandbox.kafka().streamConfigs("secured"), 2, override));
    sandbox.kafka().send("secured", List.of(Orders.message(1, "a")));
    sandbox.broker().awaitValue("SELECT id FROM secured", 1);
    String segment = sandbox.controller().consumingSegments("secured").get(0);
    assertThat(sandbox.server(SERVER_1).shape("secured_REALTIME", segment, "city").dictionary())
        .isTrue();

    sandbox.controller().forceCommit("secured");

    assertThat(sandbox.controller().url()).startsWith("https://");
    sandbox.broker().awaitRows("SELECT id, city FROM secured", List.of(List.of(1, "a")));
  }

  @Test
  public void serversDownloadFromTheSecuredController() {
    Orders orders = new Orders(sandbox, "download");
    orders.add(orders.offline(""));

    sandbox.controller().upload("download_OFFLINE", orders.segment("a", 1));

    sandbox.broker().awaitValue("SELECT city FROM download", "c0");
  }

  private static boolean runsRelocatedJars(Sandbox cluster) {
    String classPath =
        cluster.controller().get("/appconfigs").ok().json().findPath("java.class.path").asText();
    assertThat(classPath).contains("pinot-spi");
    return classPath.contains("lib-relocated");
  }
}
