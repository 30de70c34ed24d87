package io.pinotext.spi.widening;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Reads a FLOAT as the decimal that users wrote: 0.1, not 0.10000000149.
 *
 * <p>Going through {@link Float#toString} would be many times slower, and its digits changed in
 * Java 19, so servers on different JVMs would disagree.
 */
public final class FloatDecimals {
  /** Two decimals of this many digits are never the same float. */
  private static final int SAFE_DIGITS = 6;

  /** The powers of ten that a double holds exactly. */
  private static final double[] POWERS_OF_TEN = {
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16,
    1e17, 1e18, 1e19, 1e20, 1e21, 1e22
  };

  /** The decimal exponents within which the powers above are enough. */
  private static final int MIN_EXPONENT = -12;

  private static final int MAX_EXPONENT = 26;

  private static final double[] DECADES =
      IntStream.rangeClosed(MIN_EXPONENT, MAX_EXPONENT)
          .mapToDouble(exponent -> Double.parseDouble("1e" + exponent))
          .toArray();

  private static final int SAMPLE = 8;

  /** The binary exponent, as stored, from which floats are two or more apart. */
  private static final int WHOLE_EXPONENT = Float.MAX_EXPONENT + 24;

  /** As long as one block of a scan. Allocating it for each would take as long as the rounding. */
  private static final ThreadLocal<double[]> SCRATCH = ThreadLocal.withInitial(() -> new double[0]);

  /**
   * Two for each binary exponent: the largest power of ten whose steps are wider than those between
   * such floats, and the next. At most one step of the first is a given float, and if none is, the
   * nearest of the second is. Where a double holds no such powers, they are 1.
   */
  private static final double[] SCALES = new double[512];

  /** For each binary exponent, how far from a step of the first scale a float can be that step. */
  private static final double[] REACHES = new double[256];

  static {
    Arrays.fill(SCALES, 1);
    for (int exponent = 1; exponent < REACHES.length - 1; exponent++) {
      double gap = Math.ulp(Float.intBitsToFloat(exponent << 23));
      int decimals = (int) Math.ceil(-Math.log10(gap)) - 1;
      if (decimals >= 0 && decimals + 1 < POWERS_OF_TEN.length) {
        SCALES[2 * exponent] = POWERS_OF_TEN[decimals];
        SCALES[2 * exponent + 1] = POWERS_OF_TEN[decimals + 1];
        // A little too far, since the result is checked.
        REACHES[exponent] = gap / 2 * POWERS_OF_TEN[decimals] + 1e-6;
      }
    }
  }

  private FloatDecimals() {}

  /**
   * The value rounded to the fewest digits that still tell it from every other float. Casting the
   * result back gives the value again, so the conversion keeps order and is one-to-one.
   */
  public static double toDouble(float value) {
    int exponent = (Float.floatToRawIntBits(value) >>> 23) & 0xFF;
    double steps = value * SCALES[2 * exponent];
    // Chosen by a sign bit, not a branch, which would be mispredicted for every other value.
    double slack = REACHES[exponent] - Math.abs(Math.rint(steps) - steps);
    double scale = SCALES[2 * exponent + (int) (Double.doubleToRawLongBits(slack) >>> 63)];
    double rounded = Math.rint(value * scale) / scale;
    return (float) rounded == value && (exponent < WHOLE_EXPONENT || exponent == 0xFF)
        ? rounded
        : searchDigits(value);
  }

  /** The same by trying each number of digits. */
  static double searchDigits(float value) {
    // The decimal exponent, or one more: 1233 / 4096 is log10(2).
    int exponent = ((Math.getExponent(value) + 1) * 1233) >> 12;
    if (exponent < MIN_EXPONENT || exponent > MAX_EXPONENT) {
      return value == 0 || !Float.isFinite(value) ? value : roundSlowly(value);
    }
    if (Math.abs(value) < DECADES[exponent - MIN_EXPONENT]) {
      exponent--;
    }
    for (int decimals = SAFE_DIGITS - 1 - exponent; ; decimals++) {
      double power = POWERS_OF_TEN[Math.abs(decimals)];
      double rounded =
          decimals >= 0 ? Math.rint(value * power) / power : Math.rint(value / power) * power;
      if ((float) rounded == value) {
        return rounded;
      }
    }
  }

  /**
   * Does {@link #toDouble} in place, to floats that were cast to doubles.
   *
   * <p>A column's values mostly share a number of decimals, as prices do. Where steps of that size
   * are wider than those between floats, only one such decimal can be a given float, and rounding
   * to it takes a loop without branches, which the JIT runs on several values at once.
   */
  public static void toDoubles(double[] values, int length) {
    int decimals = decimalsOfSample(values, length);
    if (decimals < 0) {
      for (int i = 0; i < length; i++) {
        values[i] = toDouble((float) values[i]);
      }
      return;
    }
    double scale = POWERS_OF_TEN[decimals];
    double[] floats = SCRATCH.get();
    if (floats.length < length) {
      floats = new double[length];
      SCRATCH.set(floats);
    }
    System.arraycopy(values, 0, floats, 0, length);
    for (int i = 0; i < length; i++) {
      values[i] = Math.rint(values[i] * scale) / scale;
    }
    long bound = boundFor(decimals);
    for (int i = 0; i < length; i++) {
      if ((float) values[i] != floats[i] || magnitude(floats[i]) >= bound) {
        values[i] = toDouble((float) floats[i]);
      }
    }
  }

  /** The magnitude from which floats lie further apart than steps of so many decimals. */
  private static long boundFor(int decimals) {
    return magnitude(Math.scalb(1.0, Math.getExponent(0x1p23 / POWERS_OF_TEN[decimals])));
  }

  /** Grows with the binary exponent, except that an infinity, as in missing rows, has the least. */
  private static long magnitude(double value) {
    return ((Double.doubleToRawLongBits(value) >>> 52) + 1) & 0x7FF;
  }

  /** The fewest decimals that the first values need, or -1 if there is nothing to gain. */
  private static int decimalsOfSample(double[] values, int length) {
    if (length < 8 * SAMPLE) {
      return -1;
    }
    int decimals = 0;
    for (int i = 0; i < SAMPLE; i++) {
      double exact = toDouble((float) values[i]);
      while (Math.rint(exact * POWERS_OF_TEN[decimals]) / POWERS_OF_TEN[decimals] != exact) {
        if (++decimals > SAFE_DIGITS) {
          return -1;
        }
      }
    }
    long bound = boundFor(decimals);
    return Arrays.stream(values, 0, SAMPLE).allMatch(value -> magnitude(value) < bound)
        ? decimals
        : -1;
  }

  private static double roundSlowly(float value) {
    BigDecimal exact = new BigDecimal(value);
    for (int digits = 2; ; digits++) {
      double rounded = exact.round(new MathContext(digits, RoundingMode.HALF_EVEN)).doubleValue();
      if ((float) rounded == value) {
        return rounded;
      }
    }
  }
}
