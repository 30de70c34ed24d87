package io.pinotext.segment.history;

import io.pinotext.spi.patch.Feature;
import io.pinotext.spi.patch.Patch;
import net.bytebuddy.asm.Advice;
import org.apache.helix.store.zk.ZkHelixPropertyStore;
import org.apache.helix.zookeeper.datamodel.ZNRecord;
import org.apache.pinot.common.metadata.ZKMetadataProvider;
import org.apache.pinot.spi.data.Schema;

/** Notes what a schema change leaves behind. Only controllers write schemas. */
@Patch(feature = Feature.SCHEMA_RESOLUTION, type = ZKMetadataProvider.class, method = "setSchema")
final class RecordHistoryPatch {
  @Advice.OnMethodEnter
  static void enter(
      @Advice.Argument(0) ZkHelixPropertyStore<ZNRecord> store, @Advice.Argument(1) Schema next) {
    StoredHistory.record(store, next);
  }
}
