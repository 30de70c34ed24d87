package io.pinotext.controller.schema;

import io.pinotext.spi.patch.Feature;
import io.pinotext.spi.patch.Patch;
import net.bytebuddy.asm.Advice;
import org.apache.pinot.controller.helix.core.PinotHelixResourceManager;
import org.apache.pinot.spi.config.table.TableConfig;

/** Refreshes the servers when a table's transforms, indexes or null handling change. */
@Patch(
    feature = Feature.SCHEMA_RESOLUTION,
    type = PinotHelixResourceManager.class,
    method = "updateTableConfig")
final class RefreshOnTableConfigPatch {
  @Advice.OnMethodEnter
  static boolean enter(
      @Advice.This PinotHelixResourceManager cluster, @Advice.Argument(0) TableConfig table) {
    return ServerRefresh.isNeededFor(cluster, table);
  }

  @Advice.OnMethodExit
  static void exit(
      @Advice.Enter boolean needed,
      @Advice.This PinotHelixResourceManager cluster,
      @Advice.Argument(0) TableConfig table) {
    if (needed) {
      ServerRefresh.send(cluster, table);
    }
  }
}
