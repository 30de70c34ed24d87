package io.pinotext.segment.metrics;

import org.apache.pinot.common.metrics.AbstractMetrics;

/** The agent's per-table meters, published beside a server's or a broker's own. */
public enum TableMeter implements AbstractMetrics.Meter {
  RESOLVED_QUERIES("schemaResolvedQueries", "queries"),
  REFUSED_QUERIES("schemaRefusedQueries", "queries"),
  /** Consuming segments that started without their refused override. */
  OVERRIDE_FALLBACK("consumingOverrideFallback", "segments");

  private final String meterName;
  private final String unit;

  TableMeter(String meterName, String unit) {
    this.meterName = meterName;
    this.unit = unit;
  }

  /** Pinot's own meters are a closed set, but it takes any meter, and names it as its own. */
  @SuppressWarnings("unchecked")
  public void count(AbstractMetrics<?, ?, ?, ?> metrics, String table) {
    ((AbstractMetrics<?, TableMeter, ?, ?>) metrics).addMeteredTableValue(table, this, 1);
  }

  @Override
  public String getMeterName() {
    return meterName;
  }

  @Override
  public String getUnit() {
    return unit;
  }

  @Override
  public boolean isGlobal() {
    return false;
  }
}
