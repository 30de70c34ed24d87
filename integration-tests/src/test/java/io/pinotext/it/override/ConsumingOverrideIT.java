package io.pinotext.it.override;

import static org.assertj.core.api.Assertions.assertThat;

import io.pinotext.it.SharedSandbox;
import io.pinotext.sandbox.ControllerClient;
import io.pinotext.sandbox.Node;
import io.pinotext.sandbox.Reply;
import io.pinotext.sandbox.Role;
import io.pinotext.sandbox.Sandbox;
import org.testng.annotations.Test;

/** Overrides on a cluster where every role has the agent. */
public class ConsumingOverrideIT {
  private static final String UNSAFE = "{\"indexes\": {\"json\": {}}}";

  @Test
  public void anOverrideAddedToALiveTableOrRemovedAppliesFromTheNextSegment() {
    Sandbox sandbox = SharedSandbox.get();
    try (Clicks clicks = new Clicks(sandbox, "overrideLive")) {
      sandbox.controller().addTable(clicks.table(null));
      clicks.ingest();

      sandbox.controller().updateTable(clicks.table(Clicks.OVERRIDE));
      clicks.assertIndexedWhileConsuming(false, Role.SERVERS);
      clicks.commit();
      clicks.ingest();
      clicks.assertIndexedWhileConsuming(true, Role.SERVERS);

      sandbox.controller().updateTable(clicks.table(null));
      clicks.assertIndexedWhileConsuming(true, Role.SERVERS);
      clicks.assertRawOnDisk(clicks.commit());
      clicks.ingest();
      clicks.assertIndexedWhileConsuming(false, Role.SERVERS);
    }
  }

  @Test
  public void theControllerKeepsAGoodOverrideAndRefusesABadOneAtEveryEndpoint() {
    Sandbox sandbox = SharedSandbox.get();
    ControllerClient controller = sandbox.controller();
    try (Clicks clicks = new Clicks(sandbox, "overrideRest")) {
      String bad = clicks.table(UNSAFE);
      assertRefused(controller.post("/tables", bad));
      assertRefused(controller.post("/tables/validate", bad));
      assertRefused(controller.post("/tableConfigs/validate", tableConfigs(clicks, bad)));

      Reply added = controller.post("/tables", clicks.table(Clicks.OVERRIDE)).ok();
      controller.awaitServing(clicks.name + "_REALTIME");
      assertThat(added.body()).doesNotContain("consumingOverride");
      assertRefused(controller.put("/tables/" + clicks.name, bad));
      assertRefused(controller.put("/tableConfigs/" + clicks.name, tableConfigs(clicks, bad)));
      assertThat(clicks.stored().at("/fieldConfigList/0/consumingOverride"))
          .hasToString(Clicks.OVERRIDE.replace(" ", ""));

      String dictionary = "{\"encodingType\":\"DICTIONARY\"}";
      controller
          .put("/tableConfigs/" + clicks.name, tableConfigs(clicks, clicks.table(dictionary)))
          .ok();
      assertThat(
              controller
                  .get("/tableConfigs/" + clicks.name)
                  .ok()
                  .json()
                  .at("/realtime/fieldConfigList/0/consumingOverride"))
          .hasToString(dictionary);
    }
  }

  @Test
  public void anOverrideThatSlippedPastValidationIsCountedAndConsumptionGoesOn() {
    Sandbox sandbox = SharedSandbox.get();
    try (Clicks clicks = new Clicks(sandbox, "overrideSlipped")) {
      sandbox.controller().post("/tables?validationTypesToSkip=ALL", clicks.table(UNSAFE)).ok();
      sandbox.controller().awaitServing(clicks.name + "_REALTIME");

      clicks.ingest();

      assertThat(clicks.shape(Role.SERVER_1, clicks.consumingSegment(), "userId").indexes())
          .containsExactly("forward-index");
      Node server = sandbox.node(Role.SERVER_1);
      assertThat(server.metric("overrideSlipped_REALTIME.consumingOverrideFallback")).isEqualTo(1);
      assertThat(server.log())
          .contains(
              "Ignoring every consumingOverride of table overrideSlipped_REALTIME",
              "JSON_MATCH would fail");
    }
  }

  private static String tableConfigs(Clicks clicks, String table) {
    return "{\"tableName\": \"%s\", \"schema\": %s, \"realtime\": %s}"
        .formatted(clicks.name, clicks.schema(), table);
  }

  private static void assertRefused(Reply reply) {
    assertThat(reply.status()).as(reply.body()).isEqualTo(400);
    assertThat(reply.body())
        .contains("consumingOverride", "userId", "JSON_MATCH would fail", "Fix: ");
  }
}
