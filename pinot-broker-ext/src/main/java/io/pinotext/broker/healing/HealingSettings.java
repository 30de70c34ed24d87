package io.pinotext.broker.healing;

import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.Locale;
import javax.net.ssl.SSLContext;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.pinot.common.auth.AuthProviderUtils;
import org.apache.pinot.common.config.TlsConfig;
import org.apache.pinot.common.utils.tls.RenewableTlsUtils;
import org.apache.pinot.common.utils.tls.TlsUtils;
import org.apache.pinot.spi.auth.AuthProvider;
import org.apache.pinot.spi.env.PinotConfiguration;
import org.apache.pinot.spi.utils.CommonConstants;
import org.jspecify.annotations.Nullable;

/** The {@code pinot.ext.healing} keys of a broker's configuration. */
public final class HealingSettings {
  private static final String PREFIX = "pinot.ext.healing.";

  final int maxSegments;
  final Duration interval;

  /** How long a schema must have stood before anything is reloaded for it. */
  final Duration delay;

  /** Null to use the cluster's lead controller. */
  final @Nullable String controllerUrl;

  final AuthProvider credential;

  /** Null to use the JVM's trust store. */
  final @Nullable SSLContext tls;

  private HealingSettings(PinotConfiguration config) {
    maxSegments = positive(config, "max.segments", 10);
    interval = Duration.ofSeconds(positive(config, "interval.seconds", 60));
    delay = Duration.ofSeconds(positive(config, "delay.seconds", 600));
    controllerUrl = controllerUrl(config);
    credential = AuthProviderUtils.extractAuthProvider(config, PREFIX + "auth");
    tls = tls(config);
  }

  /**
   * Returns null if healing is off.
   *
   * @throws IllegalArgumentException naming the key whose value is not valid
   */
  public static @Nullable HealingSettings from(PinotConfiguration config) {
    String enabled = text(config, PREFIX + "enabled", "false").toLowerCase(Locale.ROOT);
    if (!enabled.equals("true") && !enabled.equals("false")) {
      throw new IllegalArgumentException(PREFIX + "enabled must be true or false, not " + enabled);
    }
    return enabled.equals("true") ? new HealingSettings(config) : null;
  }

  private static String text(PinotConfiguration config, String key, String fallback) {
    return StringUtils.defaultIfBlank(config.getProperty(key), fallback).strip();
  }

  private static int positive(PinotConfiguration config, String name, int fallback) {
    String text = text(config, PREFIX + name, Integer.toString(fallback));
    int value = NumberUtils.toInt(text, 0);
    if (value < 1) {
      throw new IllegalArgumentException(
          PREFIX + name + " must be a whole number above 0, not " + text);
    }
    return value;
  }

  private static @Nullable String controllerUrl(PinotConfiguration config) {
    String key = PREFIX + "controller.url";
    String url = text(config, key, text(config, CommonConstants.Broker.CONTROLLER_URL, ""));
    if (url.isEmpty()) {
      return null;
    }
    // The value stays out of the message, as it may hold a password.
    if (!url.matches("(?i)https?://[^\\s@?#]+") || !hasHost(url)) {
      throw new IllegalArgumentException(
          key + " must be like https://host:9000, with any credential in " + PREFIX + "auth.token");
    }
    return StringUtils.stripEnd(url, "/");
  }

  private static boolean hasHost(String url) {
    try {
      return new URI(url).getHost() != null;
    } catch (URISyntaxException malformed) {
      return false;
    }
  }

  private static @Nullable SSLContext tls(PinotConfiguration config) {
    TlsConfig ofBroker =
        TlsUtils.extractTlsConfig(config, CommonConstants.Broker.BROKER_TLS_PREFIX);
    TlsConfig stores = TlsUtils.extractTlsConfig(config, PREFIX + "tls", ofBroker);
    if (stores.getTrustStorePath() == null && stores.getKeyStorePath() == null) {
      return null;
    }
    try {
      return RenewableTlsUtils.createSSLFactoryAndEnableAutoRenewalWhenUsingFileStores(stores)
          .getSslContext();
    } catch (RuntimeException e) {
      throw new IllegalArgumentException(
          PREFIX
              + "tls, or else pinot.broker.tls, must name stores that open with their passwords: "
              + ExceptionUtils.getRootCauseMessage(e),
          e);
    }
  }
}
