package io.pinotext.mc2pinot.convert;

import static java.util.Objects.requireNonNull;

import io.pinotext.mc2pinot.table.Table;
import org.apache.pinot.spi.config.table.ingestion.IngestionConfig;
import org.apache.pinot.spi.data.DateTimeFieldSpec;
import org.apache.pinot.spi.data.DateTimeFormatSpec;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.utils.TimeUtils;
import org.jspecify.annotations.Nullable;

/** What a table asks of the values in its time column. */
final class TimeColumn {
  private final DateTimeFormatSpec format;
  private final boolean checksRows;
  private final boolean checksSegments;
  private final boolean hasValidDefault;
  private @Nullable Object lastValid;

  TimeColumn(FieldSpec field, Table table) {
    DateTimeFieldSpec time = requireNonNull(table.schema().getSpecForTimeColumn(field.getName()));
    format = time.getFormatSpec();
    IngestionConfig config = table.config().getIngestionConfig();
    checksRows = config != null && config.isRowTimeValueCheck();
    checksSegments =
        (config == null || config.isSegmentTimeValueCheck()) && !table.continuesOnError();
    hasValidDefault = isValid(time.getDefaultNullValue());
  }

  boolean allowsNull() {
    return hasValidDefault;
  }

  static UnfitValue nullTime() {
    return UnfitValue.intolerable(
        "the time column has no value, and Pinot would stamp the row with the current time",
        "Filter such rows out, or give the column a valid time as its defaultNullValue in the"
            + " schema.");
  }

  /** Whether every number between two that pass will pass too. */
  boolean isContinuous() {
    return format.getTimeFormat() != DateTimeFieldSpec.TimeFormat.SIMPLE_DATE_FORMAT;
  }

  boolean passes(Object stored) {
    return !(checksRows || checksSegments) || stored.equals(lastValid) || isValid(stored);
  }

  void check(Object stored) {
    if (passes(stored)) {
      return;
    }
    String complaint = "is not a time from 1971 to 2070 in the column's format";
    throw checksRows
        ? UnfitValue.tolerable(stored, complaint)
        : UnfitValue.intolerable(
            UnfitValue.show(stored) + " " + complaint,
            "Correct the query or the column's format, or set"
                + " ingestionConfig.segmentTimeValueCheck to false in the table config.");
  }

  private boolean isValid(Object stored) {
    try {
      boolean whole = stored instanceof Long || stored instanceof Integer;
      long millis =
          whole
              ? format.fromFormatToMillis(((Number) stored).longValue())
              : format.fromFormatToMillis(stored.toString());
      boolean valid = TimeUtils.timeValueInValidRange(millis);
      lastValid = valid ? stored : lastValid;
      return valid;
    } catch (IllegalArgumentException e) {
      return false;
    }
  }
}
