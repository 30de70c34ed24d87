package io.pinotext.sandbox.plugin;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import org.apache.pinot.spi.metrics.NoopPinotMetricsRegistry;
import org.apache.pinot.spi.metrics.PinotGauge;
import org.apache.pinot.spi.metrics.PinotMeter;
import org.apache.pinot.spi.metrics.PinotMetric;
import org.apache.pinot.spi.metrics.PinotMetricName;

/** Keeps the counts of meters and the values of gauges. It keeps no rates and no timers. */
public final class CountingRegistry extends NoopPinotMetricsRegistry {
  private final Map<PinotMetricName, PinotMetric> metrics = new ConcurrentHashMap<>();

  @Override
  public PinotMeter newMeter(PinotMetricName name, String eventType, TimeUnit unit) {
    return (PinotMeter) metrics.computeIfAbsent(name, unused -> new Meter(eventType, unit));
  }

  @Override
  @SuppressWarnings("unchecked") // A name always stands for one type of gauge.
  public <T> PinotGauge<T> newGauge(PinotMetricName name, PinotGauge<T> gauge) {
    return (PinotGauge<T>) metrics.computeIfAbsent(name, unused -> gauge);
  }

  @Override
  public void removeMetric(PinotMetricName name) {
    metrics.remove(name);
  }

  @Override
  public Map<PinotMetricName, PinotMetric> allMetrics() {
    return metrics;
  }

  /** A metric's full name. */
  public record Name(String text) implements PinotMetricName {
    @Override
    public Object getMetricName() {
      return text;
    }

    @Override
    public String toString() {
      return text;
    }
  }

  /** A gauge that reads its value when asked. */
  public static final class Gauge<T> implements PinotGauge<T> {
    private volatile Supplier<T> source;

    public Gauge(Supplier<T> source) {
      this.source = source;
    }

    @Override
    public T value() {
      return source.get();
    }

    @Override
    public void setValue(T value) {
      source = () -> value;
    }

    @Override
    public void setValueSupplier(Supplier<T> supplier) {
      source = supplier;
    }

    @Override
    public Object getGauge() {
      return this;
    }

    @Override
    public Object getMetric() {
      return this;
    }
  }

  private record Meter(String eventType, TimeUnit rateUnit, LongAdder events)
      implements PinotMeter {
    Meter(String eventType, TimeUnit rateUnit) {
      this(eventType, rateUnit, new LongAdder());
    }

    @Override
    public void mark() {
      events.increment();
    }

    @Override
    public void mark(long count) {
      events.add(count);
    }

    @Override
    public long count() {
      return events.sum();
    }

    @Override
    public Object getMetered() {
      return this;
    }

    @Override
    public Object getMetric() {
      return this;
    }

    @Override
    public double meanRate() {
      return 0;
    }

    @Override
    public double oneMinuteRate() {
      return 0;
    }

    @Override
    public double fiveMinuteRate() {
      return 0;
    }

    @Override
    public double fifteenMinuteRate() {
      return 0;
    }
  }
}
