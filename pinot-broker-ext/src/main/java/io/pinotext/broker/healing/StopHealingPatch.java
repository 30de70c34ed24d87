package io.pinotext.broker.healing;

import io.pinotext.spi.patch.Feature;
import io.pinotext.spi.patch.Patch;
import net.bytebuddy.asm.Advice;
import org.apache.pinot.broker.broker.helix.BaseBrokerStarter;

/** Stops healing with the broker. */
@Patch(feature = Feature.SCHEMA_RESOLUTION, type = BaseBrokerStarter.class, method = "stop")
final class StopHealingPatch {
  @Advice.OnMethodEnter
  static void enter() {
    Healer.stop();
  }
}
