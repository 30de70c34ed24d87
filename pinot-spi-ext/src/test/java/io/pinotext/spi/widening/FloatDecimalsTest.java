package io.pinotext.spi.widening;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import org.testng.annotations.Test;

public class FloatDecimalsTest {
  @Test
  public void decimalOfUpToSixDigitsComesBackAsWritten() {
    Random random = new Random(1);
    for (int i = 0; i < 100_000; i++) {
      String written = (random.nextInt(1_999_999) - 999_999) + "e" + (random.nextInt(69) - 37);
      assertThat(FloatDecimals.toDouble(Float.parseFloat(written)))
          .as(written)
          .isEqualTo(Double.parseDouble(written));
    }
  }

  @Test
  public void anyFloatKeepsItsIdentityAndItsOrder() {
    Random random = new Random(2);
    for (int i = 0; i < 100_000; i++) {
      float value = Float.intBitsToFloat(random.nextInt());
      if (Float.isFinite(value)) {
        double decimal = FloatDecimals.toDouble(value);
        assertThat((float) decimal).isEqualTo(value);
        assertThat(decimal).isEqualTo(FloatDecimals.searchDigits(value));
        assertThat(decimal).isLessThan(FloatDecimals.toDouble(Math.nextUp(value)));
      }
    }
  }

  @Test
  public void manyAtOnceComeOutAsEachAlone() {
    Random random = new Random(3);
    float[] odd = {Float.NEGATIVE_INFINITY, Float.NaN, 0, -0f, Float.MAX_VALUE, Float.MIN_VALUE};
    for (int block = 0; block < 2000; block++) {
      int decimals = random.nextInt(9);
      int bound = 1 << random.nextInt(28);
      double[] values = new double[500];
      for (int i = 0; i < values.length; i++) {
        values[i] = Float.parseFloat((random.nextInt(2 * bound) - bound) + "e-" + decimals);
        if (i > 50 && random.nextInt(10) == 0) {
          float any = Float.intBitsToFloat(random.nextInt());
          values[i] = random.nextBoolean() ? any : odd[random.nextInt(odd.length)];
        }
      }
      double[] expected =
          Arrays.stream(values).map(v -> FloatDecimals.toDouble((float) v)).toArray();
      FloatDecimals.toDoubles(values, values.length);
      assertThat(values).isEqualTo(expected);
    }
  }

  @Test
  public void edgesAreAsJavaPrintsThem() {
    assertThat(FloatDecimals.toDouble(0f)).isEqualTo(0.0);
    assertThat(FloatDecimals.toDouble(16_777_216f)).isEqualTo(16_777_216.0);
    assertThat(FloatDecimals.toDouble(Float.MIN_VALUE)).isEqualTo(1.4e-45);
    assertThat(FloatDecimals.toDouble(Float.MAX_VALUE)).isEqualTo(3.4028235e38);
    assertThat(FloatDecimals.toDouble(Float.NEGATIVE_INFINITY)).isEqualTo(Double.NEGATIVE_INFINITY);
    assertThat(FloatDecimals.toDouble(Float.NaN)).isNaN();
  }
}
