package io.pinotext.spi.widening;

import static org.apache.pinot.spi.data.FieldSpec.DataType.BIG_DECIMAL;
import static org.apache.pinot.spi.data.FieldSpec.DataType.BOOLEAN;
import static org.apache.pinot.spi.data.FieldSpec.DataType.DOUBLE;
import static org.apache.pinot.spi.data.FieldSpec.DataType.FLOAT;
import static org.apache.pinot.spi.data.FieldSpec.DataType.INT;
import static org.apache.pinot.spi.data.FieldSpec.DataType.LONG;
import static org.apache.pinot.spi.data.FieldSpec.DataType.STRING;
import static org.apache.pinot.spi.data.FieldSpec.DataType.TIMESTAMP;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import org.apache.pinot.spi.data.DimensionFieldSpec;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.data.MetricFieldSpec;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

public class TypeChangeTest {
  private static FieldSpec single(DataType type) {
    return new DimensionFieldSpec("c", type, true);
  }

  @DataProvider
  public Object[][] conversions() {
    return new Object[][] {
      {INT, LONG, -7, -7L},
      {LONG, DOUBLE, (1L << 53) + 1, 0x1p53},
      {FLOAT, DOUBLE, 0.1f, 0.1},
      {FLOAT, BIG_DECIMAL, 0.1f, new BigDecimal("0.1")},
      {INT, BIG_DECIMAL, 100, new BigDecimal("1E+2")},
      {LONG, BIG_DECIMAL, Long.MAX_VALUE, new BigDecimal("9223372036854775807")},
      {DOUBLE, BIG_DECIMAL, Double.POSITIVE_INFINITY, null},
      {FLOAT, STRING, 1.1e10f, "1.1E10"},
      {BIG_DECIMAL, STRING, new BigDecimal("1E+2"), "100"},
      {LONG, INT, 5L, 5},
      {LONG, INT, 1L << 32, null},
      {INT, FLOAT, 16_777_217, null},
      {DOUBLE, FLOAT, 0.1, 0.1f},
      {DOUBLE, FLOAT, 1e300, null},
      {DOUBLE, LONG, 1.5, null},
      {DOUBLE, LONG, 1e19, null},
      {STRING, INT, "-5", -5},
      {STRING, INT, "007", null},
      {STRING, INT, "5.0", null},
      {STRING, DOUBLE, "1.50", 1.5},
      {STRING, BIG_DECIMAL, "1e999999999", null},
      {STRING, BOOLEAN, "true", 1},
      {STRING, BOOLEAN, "yes", null},
      {INT, TIMESTAMP, 5, null},
      {TIMESTAMP, STRING, 5L, null},
    };
  }

  @Test(dataProvider = "conversions")
  public void convertsExactlyOrNotAtAll(DataType from, DataType to, Object value, Object expected) {
    assertThat(new TypeChange(single(from), single(to)).convert(value)).isEqualTo(expected);
  }

  @Test
  public void findsTheStoredFormOfALiteralOnlyIfItHasOne() {
    TypeChange toDouble = new TypeChange(single(FLOAT), single(DOUBLE));
    assertThat(toDouble.storedFormOf(0.1)).isEqualTo(0.1f);
    assertThat(toDouble.storedFormOf((double) 0.1f)).isNull();
    TypeChange toText = new TypeChange(single(INT), single(STRING));
    assertThat(toText.storedFormOf("12")).isEqualTo(12);
    assertThat(toText.storedFormOf("012")).isNull();
    assertThat(toText.storedFormOf("4294967308")).isNull();
  }

  @Test
  public void onlyADimensionsLowestValueMarksMissingRows() {
    FieldSpec to = single(DOUBLE);
    assertThat(new TypeChange(single(INT), to).missingMarker()).isEqualTo(Integer.MIN_VALUE);
    assertThat(new TypeChange(single(TIMESTAMP), to).missingMarker()).isNull();
    assertThat(new TypeChange(new MetricFieldSpec("c", INT), to).missingMarker()).isNull();
    assertThat(new TypeChange(new DimensionFieldSpec("c", INT, true, -1), to).missingMarker())
        .isNull();
  }

  @Test
  public void singleValuesMayBecomeListsButNotTheReverse() {
    FieldSpec list = new DimensionFieldSpec("c", LONG, false);
    assertThat(new TypeChange(single(INT), list).isCompatible()).isTrue();
    assertThat(new TypeChange(list, single(LONG)).isCompatible()).isFalse();
  }
}
