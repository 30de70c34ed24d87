package io.pinotext.core.resolution;

import org.apache.pinot.common.metrics.AbstractMetrics;

/** Per-table meters, which servers and brokers publish beside their own. */
public enum ResolutionMeter implements AbstractMetrics.Meter {
  RESOLVED("schemaResolvedQueries"),
  REFUSED("schemaRefusedQueries");

  private final String meterName;

  ResolutionMeter(String meterName) {
    this.meterName = meterName;
  }

  /** Pinot's own meters are a closed enum, but it takes any meter, and names it as its own. */
  @SuppressWarnings("unchecked")
  public void count(AbstractMetrics<?, ?, ?, ?> metrics, String table) {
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
