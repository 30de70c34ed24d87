package io.pinotext.broker.healing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HashMap;
import java.util.Map;
import org.apache.pinot.spi.env.PinotConfiguration;
import org.testng.annotations.Test;

public class HealingSettingsTest {
  private static HealingSettings on(Map<String, Object> settings) {
    Map<String, Object> all = new HashMap<>(Map.of("pinot.ext.healing.enabled", " True "));
    all.putAll(settings);
    return HealingSettings.from(new PinotConfiguration(all));
  }

  @Test
  public void isOffByDefault() {
    assertThat(HealingSettings.from(new PinotConfiguration())).isNull();
  }

  @Test
  public void fallsBackOnTheBrokersControllerAndTrustStore() {
    HealingSettings settings =
        on(
            Map.of(
                "pinot.broker.controller.url", "https://localhost:9443/",
                "pinot.broker.tls.truststore.path", "broker.p12",
                "pinot.ext.healing.auth.token", "abc"));
    assertThat(settings.controllerUrl).isEqualTo("https://localhost:9443");
    assertThat(settings.tls.getTrustStorePath()).isEqualTo("broker.p12");
    assertThat(settings.credential.getRequestHeaders()).containsEntry("Authorization", "Basic abc");
  }

  @Test
  public void namesTheKeyOfABadValueAndShowsNoPassword() {
    Map.of(
            "enabled", "yes",
            "max.segments", "0",
            "interval.seconds", "1m",
            "controller.url", "https://admin:secret@localhost:9443")
        .forEach(
            (key, value) ->
                assertThatThrownBy(() -> on(Map.of("pinot.ext.healing." + key, value)))
                    .hasMessageStartingWith("pinot.ext.healing." + key + " must be")
                    .hasMessageNotContaining("secret"));
  }
}
