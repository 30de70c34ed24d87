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
  public void fallsBackOnTheBrokersController() {
    HealingSettings settings =
        on(
            Map.of(
                "pinot.broker.controller.url", "https://localhost:9443/",
                "pinot.ext.healing.auth.token", "abc"));
    assertThat(settings.controllerUrl).isEqualTo("https://localhost:9443");
    assertThat(settings.tls).isNull();
    assertThat(settings.credential.getRequestHeaders()).containsEntry("Authorization", "Basic abc");
  }

  @Test
  public void opensTheBrokersTrustStoreAtOnce() {
    Map<String, Object> settings =
        Map.of(
            "pinot.broker.tls.truststore.path", "/no/such/broker.p12",
            "pinot.broker.tls.truststore.password", "secret");
    assertThatThrownBy(() -> on(settings))
        .hasMessageStartingWith("pinot.ext.healing.tls")
        .hasMessageContaining("broker.p12")
        .hasMessageNotContaining("secret");
  }

  @Test
  public void namesTheKeyOfAUrlThatDoesNotParse() {
    assertThatThrownBy(() -> on(Map.of("pinot.ext.healing.controller.url", "http://<host>:9000")))
        .hasMessageStartingWith("pinot.ext.healing.controller.url must be");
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
