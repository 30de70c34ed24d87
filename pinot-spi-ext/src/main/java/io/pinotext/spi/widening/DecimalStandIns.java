package io.pinotext.spi.widening;

import java.math.BigDecimal;

/**
 * Pinot has no set or map of BIG_DECIMALs, so the aggregations that keep values hold these in their
 * place. Servers and brokers must agree on them. Two are equal just when their decimals are.
 */
public final class DecimalStandIns {
  /** No two decimals of so many digits are the same double, within a double's range. */
  private static final int SAFE_DIGITS = 15;

  private static final int SAFE_SCALE = 290;

  private DecimalStandIns() {}

  /** For counting. */
  public static String textOf(BigDecimal value) {
    return value.stripTrailingZeros().toPlainString();
  }

  /** For MODE, DISTINCTSUM and DISTINCTAVG. NaN if the double would stand for another decimal. */
  public static double doubleOf(BigDecimal value) {
    double near = value.doubleValue();
    boolean exact =
        (value.precision() <= SAFE_DIGITS && Math.abs((long) value.scale()) <= SAFE_SCALE)
            || (Double.isFinite(near) && BigDecimal.valueOf(near).compareTo(value) == 0);
    return exact ? near : Double.NaN;
  }
}
