package io.pinotext.broker.healing;

import io.pinotext.segment.history.StoredHistory;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.helix.AccessOption;
import org.apache.helix.HelixDataAccessor;
import org.apache.helix.HelixManager;
import org.apache.helix.model.ExternalView;
import org.apache.helix.model.IdealState;
import org.apache.helix.model.InstanceConfig;
import org.apache.helix.zookeeper.datamodel.ZNRecord;
import org.apache.helix.zookeeper.zkclient.DataUpdater;
import org.apache.pinot.common.helix.ExtraInstanceConfig;
import org.apache.pinot.common.utils.helix.LeadControllerUtils;
import org.apache.pinot.spi.utils.CommonConstants.Helix;
import org.apache.pinot.spi.utils.builder.TableNameBuilder;
import org.apache.zookeeper.data.Stat;
import org.jspecify.annotations.Nullable;

/** Healing's view of ZooKeeper. */
final class Cluster {
  private final HelixManager helix;

  Cluster(HelixManager helix) {
    this.helix = helix;
  }

  boolean update(String path, DataUpdater<ZNRecord> change) {
    return helix.getHelixPropertyStore().update(path, change, AccessOption.PERSISTENT);
  }

  /** Says when and by which transaction the table's schema was written, alike for every broker. */
  Stat schemaStat(String table) throws IOException {
    Stat stat =
        StoredHistory.statOf(
            helix.getHelixPropertyStore(), TableNameBuilder.extractRawTableName(table));
    if (stat == null) {
      throw new IOException("The table has no schema");
    }
    return stat;
  }

  /**
   * The segments whose every replica is online. One server can have committed a segment that
   * another still consumes, and there a reload would force a commit.
   */
  List<String> settled(String table, Collection<String> segments) {
    HelixDataAccessor accessor = helix.getHelixDataAccessor();
    IdealState wanted = accessor.getProperty(accessor.keyBuilder().idealStates(table));
    ExternalView actual = accessor.getProperty(accessor.keyBuilder().externalView(table));
    if (wanted == null || actual == null) {
      return List.of();
    }
    return segments.stream()
        .filter(segment -> isOnline(wanted.getInstanceStateMap(segment)))
        .filter(segment -> isOnline(actual.getStateMap(segment)))
        .collect(Collectors.toList());
  }

  private static boolean isOnline(@Nullable Map<String, String> replicas) {
    return replicas != null
        && !replicas.isEmpty()
        && replicas.values().stream().allMatch(Helix.StateModel.SegmentStateModel.ONLINE::equals);
  }

  String leadControllerUrl() throws IOException {
    String leader = LeadControllerUtils.getHelixClusterLeader(helix);
    HelixDataAccessor accessor = helix.getHelixDataAccessor();
    InstanceConfig instance =
        leader == null
            ? null
            : accessor.getProperty(
                accessor.keyBuilder().instanceConfig(Helix.PREFIX_OF_CONTROLLER_INSTANCE + leader));
    String url = instance == null ? null : new ExtraInstanceConfig(instance).getComponentUrl();
    if (url == null) {
      throw new IOException("Found no lead controller; set pinot.ext.healing.controller.url");
    }
    return url;
  }
}
