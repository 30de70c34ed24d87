package io.pinotext.mc2pinot.convert;

import static java.util.Objects.requireNonNull;

import io.pinotext.mc2pinot.read.JsonText;
import java.sql.Timestamp;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.format.SignStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import org.apache.pinot.spi.data.DateTimeFieldSpec;
import org.apache.pinot.spi.data.DateTimeFormatSpec;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.data.Schema;
import org.jspecify.annotations.Nullable;

/** Turns dates and times into the number or text that one column keeps for them. */
final class TimeValues {
  private static final long NANOS_PER_MILLI = 1_000_000;

  private final DataType type;
  private final @Nullable DateTimeFormatSpec format;
  private final ZoneId zone;

  TimeValues(FieldSpec field, Schema schema, ZoneId zone) {
    type = field.getDataType();
    this.zone = zone;
    DateTimeFieldSpec dateTime = schema.getSpecForTimeColumn(field.getName());
    format = dateTime == null || type == DataType.TIMESTAMP ? null : dateTime.getFormatSpec();
  }

  /** Any value that is not a time comes back as it is. */
  Object adapt(Object value) {
    if (value instanceof Instant instant) {
      return fromInstant(instant);
    }
    if (value instanceof String text) {
      boolean wantsTime = type == DataType.TIMESTAMP || (format != null && type.isNumeric());
      return wantsTime && text.indexOf('-', 1) > 0 ? adapt(parse(text)) : text;
    }
    if (value instanceof LocalDate date) {
      return fromDate(date);
    }
    if (value instanceof LocalTime time) {
      return isText() ? requireNonNull(JsonText.plain(time)) : time.toNanoOfDay() / NANOS_PER_MILLI;
    }
    if (value instanceof Timestamp time) {
      return type == DataType.STRING && format == null ? time.toString() : adapt(time.toInstant());
    }
    return value;
  }

  private Object fromInstant(Instant instant) {
    long millis = instant.toEpochMilli();
    if (isFormatted()) {
      return requireNonNull(format).fromMillisToFormat(millis);
    }
    if (format == null) {
      return type == DataType.STRING ? Text.PRINTER.format(instant.atZone(zone)) : millis;
    }
    if (format.getColumnUnit().toMillis(1) > 0) {
      return Math.floorDiv(millis, format.getColumnUnit().toMillis(format.getColumnSize()));
    }
    long units = format.getColumnUnit().convert(millis, TimeUnit.MILLISECONDS);
    if (units == Long.MAX_VALUE || units == Long.MIN_VALUE) {
      throw UnfitValue.tolerable(instant.toString(), "does not fit the column's time unit");
    }
    return Math.floorDiv(units, format.getColumnSize());
  }

  private Object fromDate(LocalDate date) {
    if (format == null && type != DataType.TIMESTAMP) {
      return isText() ? date.toString() : date.toEpochDay();
    }
    // A column that counts or names days keeps the very date, whatever the zone of the input.
    ZoneId dayZone = zone;
    if (isFormatted()) {
      dayZone = requireNonNull(format).getDateTimezone().toTimeZone().toZoneId();
    } else if (format != null && format.getColumnUnit().toDays(format.getColumnSize()) > 0) {
      dayZone = ZoneOffset.UTC;
    }
    return fromInstant(date.atStartOfDay(dayZone).toInstant());
  }

  private boolean isFormatted() {
    return format != null
        && format.getTimeFormat() == DateTimeFieldSpec.TimeFormat.SIMPLE_DATE_FORMAT;
  }

  private boolean isText() {
    return type.getStoredType() == DataType.STRING;
  }

  private Object parse(String text) {
    try {
      TemporalAccessor parsed = Text.PARSER.parse(text.trim());
      if (!parsed.isSupported(ChronoField.HOUR_OF_DAY)) {
        return LocalDate.from(parsed);
      }
      boolean zoned = parsed.isSupported(ChronoField.OFFSET_SECONDS);
      return LocalDateTime.from(parsed).atZone(zoned ? ZoneOffset.from(parsed) : zone).toInstant();
    } catch (DateTimeException e) {
      throw UnfitValue.tolerable(text, "is neither a number nor a time like 2024-01-31 23:59:59");
    }
  }

  /** Apart, so that a table with no time as text does not pay for building them. */
  private static final class Text {
    static final DateTimeFormatter PRINTER =
        new DateTimeFormatterBuilder()
            .append(DateTimeFormatter.ISO_LOCAL_DATE)
            .appendLiteral(' ')
            .append(DateTimeFormatter.ISO_LOCAL_TIME)
            .toFormatter(Locale.ROOT);

    static final DateTimeFormatter PARSER =
        new DateTimeFormatterBuilder()
            .parseCaseInsensitive()
            .appendValue(ChronoField.YEAR, 4, 6, SignStyle.NORMAL)
            .appendPattern("-M-d[['T'][ ]H:m[:s")
            .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
            .appendPattern("][[ ]")
            .parseLenient()
            .appendOffset("+HH", "Z")
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);
  }
}
