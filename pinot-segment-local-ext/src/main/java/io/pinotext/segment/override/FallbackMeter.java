package io.pinotext.segment.override;

import org.apache.pinot.common.metrics.AbstractMetrics;
import org.apache.pinot.common.metrics.ServerMetrics;

/** Counts, per table, the consuming segments that started without their refused override. */
final class FallbackMeter implements AbstractMetrics.Meter {
  private FallbackMeter() {}

  // Pinot's meters are a closed enum, but it reads them only through their interface.
  @SuppressWarnings("unchecked")
  static void mark(String table) {
    AbstractMetrics<?, ?, ?, ?> metrics = ServerMetrics.get();
    ((AbstractMetrics<?, AbstractMetrics.Meter, ?, ?>) metrics)
        .addMeteredTableValue(table, new FallbackMeter(), 1);
  }

  @Override
  public String getMeterName() {
    return "consumingOverrideFallback";
  }

  @Override
  public String getUnit() {
    return "segments";
  }

  @Override
  public boolean isGlobal() {
    return false;
  }
}
