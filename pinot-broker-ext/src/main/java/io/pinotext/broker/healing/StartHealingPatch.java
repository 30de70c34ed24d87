package io.pinotext.broker.healing;

import io.pinotext.spi.patch.Feature;
import io.pinotext.spi.patch.Patch;
import net.bytebuddy.asm.Advice;
import org.apache.helix.HelixManager;
import org.apache.pinot.broker.broker.helix.BaseBrokerStarter;
import org.apache.pinot.spi.env.PinotConfiguration;
import org.jspecify.annotations.Nullable;

/** Starts healing with the broker. A bad setting stops it before it joins the cluster. */
@Patch(feature = Feature.SCHEMA_RESOLUTION, type = BaseBrokerStarter.class, method = "start")
final class StartHealingPatch {
  @Advice.OnMethodEnter
  static @Nullable HealingSettings enter(
      @Advice.FieldValue("_brokerConf") PinotConfiguration config) {
    return HealingSettings.from(config);
  }

  @Advice.OnMethodExit
  static void exit(
      @Advice.Enter HealingSettings settings,
      @Advice.FieldValue("_spectatorHelixManager") HelixManager helix) {
    Healer.start(settings, helix);
  }
}
