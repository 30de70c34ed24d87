package io.pinotext.sandbox.server;

import java.lang.reflect.Proxy;
import java.util.Map;
import org.apache.pinot.spi.config.instance.InstanceDataManagerConfig;
import org.apache.pinot.spi.env.PinotConfiguration;
import org.apache.pinot.spi.utils.CommonConstants.Server;
import org.apache.pinot.spi.utils.ReadMode;
import org.jspecify.annotations.Nullable;

/** The settings that Pinot's table data managers ask for, at the stock server's defaults. */
final class DataSettings {
  private DataSettings() {}

  /** Reads the keys under {@code pinot.server.instance}. */
  static InstanceDataManagerConfig of(PinotConfiguration config) {
    return (InstanceDataManagerConfig)
        Proxy.newProxyInstance(
            DataSettings.class.getClassLoader(),
            new Class<?>[] {InstanceDataManagerConfig.class},
            (proxy, method, arguments) -> setting(config, method.getName()));
  }

  private static @Nullable Object setting(PinotConfiguration config, String getter) {
    return switch (getter) {
      case "toString" -> config.toString();
      case "getConfig" -> config;
      case "getInstanceId" -> config.getProperty("id");
      case "getInstanceDataDir" -> config.getProperty("dataDir");
      case "getInstanceSegmentTarDir" -> config.getProperty("segmentTarDir");
      case "getSegmentStoreUri" -> config.getProperty("segment.store.uri");
      case "getUpsertConfig" -> config.subset("upsert");
      case "getDedupConfig" -> config.subset("dedup");
      case "getAuthConfig" -> config.subset("auth");
      case "getReadMode" -> ReadMode.mmap;
      case "getSegmentDirectoryLoader" -> "default";
      case "getTierConfigs" -> Map.of();
      case "isRealtimeOffHeapAllocation" ->
          config.getProperty(
              Server.REALTIME_OFFHEAP_ALLOCATION, Server.DEFAULT_REALTIME_OFFHEAP_ALLOCATION);
      case "shouldReloadConsumingSegment" ->
          config.getProperty(
              Server.RELOAD_CONSUMING_SEGMENT, Server.DEFAULT_RELOAD_CONSUMING_SEGMENT);
      case "shouldCheckCRCOnSegmentLoad" -> true;
      case "isDirectRealtimeOffHeapAllocation",
          "isAsyncSegmentRefreshEnabled",
          "isStreamSegmentDownloadUntar",
          "isUploadSegmentToDeepStore",
          "isDimensionTablePreloadDisabled" ->
          false;
      case "getMaxParallelSegmentBuilds" -> 4;
      case "getMaxParallelSegmentDownloads" -> -1;
      case "getMaxSegmentPreloadThreads" -> 0;
      case "getStreamSegmentDownloadUntarRateLimit" -> -1L;
      case "getDeletedSegmentsCacheSize" -> 10_000;
      case "getDeletedSegmentsCacheTtlMinutes" -> 2;
      case "getConsumerDir",
          "getConsumerClientIdSuffix",
          "getSegmentFormatVersion",
          "getAvgMultiValueCount",
          "getSegmentPeerDownloadScheme" ->
          null;
      default -> throw new UnsupportedOperationException("The sandbox has no setting " + getter);
    };
  }
}
