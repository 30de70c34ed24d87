package io.pinotext.mc2pinot.parquet;

import io.pinotext.mc2pinot.columns.Numbers;
import io.pinotext.mc2pinot.columns.Texts;
import io.pinotext.mc2pinot.read.SourceType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.LongFunction;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** Reads a leaf's type from its physical type and either generation of annotations. */
final class LeafTypes {
  private static final long JULIAN_DAY_OF_EPOCH = 2_440_588;
  private static final long MICROS_PER_DAY = 86_400_000_000L;

  private LeafTypes() {}

  /**
   * @param zone that of timestamps which carry none
   */
  static SourceType of(SchemaElement leaf, ZoneId zone) {
    LogicalType logical = leaf.isSetLogicalType() ? leaf.getLogicalType() : new LogicalType();
    ConvertedType converted = leaf.getConverted_type();
    if (logical.isSetDECIMAL() || converted == ConvertedType.DECIMAL) {
      return decimal(logical.isSetDECIMAL() ? logical.getDECIMAL().getScale() : leaf.getScale());
    }
    return switch (leaf.getType()) {
      case BOOLEAN -> SourceType.BOOLEAN;
      case FLOAT -> SourceType.FLOAT;
      case DOUBLE -> SourceType.DOUBLE;
      case INT32, INT64 -> integer(leaf.getType() == Type.INT32, logical, converted, zone);
      case INT96 -> ofBytes(bytes -> instant(int96Millis(bytes), zone));
      case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> binary(logical, converted);
    };
  }

  private static SourceType decimal(int scale) {
    return new SourceType(
        SourceType.Kind.OTHER,
        (values, index) ->
            values instanceof Texts texts
                ? new BigDecimal(new BigInteger(texts.copy(index)), scale)
                : BigDecimal.valueOf(((Numbers) values).get(index), scale));
  }

  private static SourceType integer(
      boolean narrow, LogicalType logical, @Nullable ConvertedType converted, ZoneId zone) {
    if (logical.isSetDATE() || converted == ConvertedType.DATE) {
      return ofNumber(LocalDate::ofEpochDay);
    }
    if (logical.isSetTIMESTAMP()) {
      return timestamp(
          perMilli(logical.getTIMESTAMP().getUnit()),
          logical.getTIMESTAMP().isIsAdjustedToUTC() ? ZoneOffset.UTC : zone);
    }
    if (converted == ConvertedType.TIMESTAMP_MILLIS
        || converted == ConvertedType.TIMESTAMP_MICROS) {
      return timestamp(converted == ConvertedType.TIMESTAMP_MILLIS ? 1 : 1000, ZoneOffset.UTC);
    }
    if (logical.isSetTIME()) {
      return timeOfDay(perMilli(logical.getTIME().getUnit()));
    }
    if (converted == ConvertedType.TIME_MILLIS || converted == ConvertedType.TIME_MICROS) {
      return timeOfDay(converted == ConvertedType.TIME_MILLIS ? 1 : 1000);
    }
    boolean unsigned =
        (logical.isSetINTEGER() && !logical.getINTEGER().isIsSigned())
            || converted == ConvertedType.UINT_32
            || converted == ConvertedType.UINT_64;
    if (!unsigned) {
      return narrow ? SourceType.INT : SourceType.LONG;
    }
    return narrow
        ? ofNumber(value -> value & 0xFFFF_FFFFL)
        : ofNumber(
            value -> value >= 0 ? (Object) value : new BigDecimal(Long.toUnsignedString(value)));
  }

  private static SourceType binary(LogicalType logical, @Nullable ConvertedType converted) {
    if (logical.isSetUUID()) {
      return ofBytes(bytes -> new UUID(bytes.getLong(), bytes.getLong()));
    }
    if (logical.isSetFLOAT16()) {
      return ofBytes(bytes -> halfFloat(bytes.order(ByteOrder.LITTLE_ENDIAN).getShort()));
    }
    boolean text =
        logical.isSetSTRING()
            || logical.isSetENUM()
            || logical.isSetJSON()
            || converted == ConvertedType.UTF8
            || converted == ConvertedType.ENUM
            || converted == ConvertedType.JSON;
    return text ? SourceType.TEXT : SourceType.BINARY;
  }

  private static long perMilli(TimeUnit unit) {
    return unit.isSetMILLIS() ? 1 : unit.isSetMICROS() ? 1_000 : 1_000_000;
  }

  private static SourceType timestamp(long perMilli, ZoneId zone) {
    return ofNumber(value -> instant(Math.floorDiv(value, perMilli), zone));
  }

  private static SourceType timeOfDay(long perMilli) {
    return ofNumber(value -> LocalTime.ofNanoOfDay(value / perMilli * 1_000_000));
  }

  /** The instant at which a clock in the zone shows what a UTC clock shows at {@code millis}. */
  private static Instant instant(long millis, ZoneId zone) {
    Instant utc = Instant.ofEpochMilli(millis);
    return zone.equals(ZoneOffset.UTC)
        ? utc
        : LocalDateTime.ofInstant(utc, ZoneOffset.UTC).atZone(zone).toInstant();
  }

  /** Spark writes far dates with microseconds that wrap around, so the same wrapping reads them. */
  private static long int96Millis(ByteBuffer bytes) {
    long nanos = bytes.order(ByteOrder.LITTLE_ENDIAN).getLong();
    long micros = (bytes.getInt() - JULIAN_DAY_OF_EPOCH) * MICROS_PER_DAY;
    return Math.floorDiv(micros + Math.floorDiv(nanos, 1000), 1000);
  }

  private static float halfFloat(short bits) {
    int exponent = bits >> 10 & 0x1F;
    int fraction = bits & 0x3FF;
    float magnitude;
    if (exponent == 0x1F) {
      magnitude = fraction == 0 ? Float.POSITIVE_INFINITY : Float.NaN;
    } else if (exponent == 0) {
      magnitude = Math.scalb((float) fraction, -24);
    } else {
      magnitude = Math.scalb((float) (fraction | 0x400), exponent - 25);
    }
    return bits < 0 ? -magnitude : magnitude;
  }

  private static SourceType ofNumber(LongFunction<Object> meaning) {
    return new SourceType(
        SourceType.Kind.OTHER, (values, index) -> meaning.apply(((Numbers) values).get(index)));
  }

  private static SourceType ofBytes(Function<ByteBuffer, Object> meaning) {
    return new SourceType(
        SourceType.Kind.OTHER,
        (values, index) -> meaning.apply(ByteBuffer.wrap(((Texts) values).copy(index))));
  }
}
