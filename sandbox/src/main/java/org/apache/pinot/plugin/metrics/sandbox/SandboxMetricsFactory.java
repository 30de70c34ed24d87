package org.apache.pinot.plugin.metrics.sandbox;

import io.pinotext.sandbox.plugin.CountingRegistry;
import java.util.function.Function;
import org.apache.pinot.spi.annotations.metrics.MetricsFactory;
import org.apache.pinot.spi.annotations.metrics.PinotMetricsFactory;
import org.apache.pinot.spi.metrics.PinotGauge;
import org.apache.pinot.spi.metrics.PinotMetricName;
import org.apache.pinot.spi.metrics.PinotMetricsRegistry;

/** The sandbox's metrics plugin. Pinot looks for one only in packages named like this. */
@MetricsFactory
public final class SandboxMetricsFactory extends PinotMetricsFactory.Noop {
  private final CountingRegistry registry = new CountingRegistry();

  @Override
  public PinotMetricsRegistry getPinotMetricsRegistry() {
    return registry;
  }

  @Override
  public PinotMetricName makePinotMetricName(Class<?> owner, String name) {
    return new CountingRegistry.Name(name);
  }

  @Override
  public <T> PinotGauge<T> makePinotGauge(Function<Void, T> source) {
    return new CountingRegistry.Gauge<>(() -> source.apply(null));
  }
}
