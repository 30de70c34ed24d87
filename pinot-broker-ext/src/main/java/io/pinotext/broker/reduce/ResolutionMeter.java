package io.pinotext.broker.reduce;

import org.apache.pinot.common.metrics.AbstractMetrics;

/** Per-table meters, published beside the broker's own. */
enum ResolutionMeter implements AbstractMetrics.Meter {
  RESOLVED("schemaResolvedQueries"),
  REFUSED("schemaRefusedQueries");

  private final String meterName;

  ResolutionMeter(String meterName) {
    this.meterName = meterName;
  }

  /** The registry's type names only Pinot's meters, but it treats any meter alike. */
  @SuppressWarnings("unchecked")
  void mark(AbstractMetrics<?, ?, ?, ?> metrics, String table) {
    ((AbstractMetrics<?, ResolutionMeter, ?, ?>) metrics).addMeteredTableValue(table, this, 1);
  }

  @Override
  public String getMeterName() {
    return meterName;
  }

  @Override
  public String getUnit() {
    return "queries";
  }

  @Override
  public boolean isGlobal() {
    return false;
  }
}
