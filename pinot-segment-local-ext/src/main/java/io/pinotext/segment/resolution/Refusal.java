package io.pinotext.segment.resolution;

import io.pinotext.spi.widening.TypeChange;
import org.apache.pinot.spi.exception.QueryErrorCode;
import org.apache.pinot.spi.exception.QueryException;

/** The error of a query that read a value which has no exact form in its column's type. */
public final class Refusal {
  private Refusal() {}

  /** Whether an error message, however Pinot has wrapped it, is a refusal of this column. */
  public static boolean isOf(String column, String message) {
    return message.contains(opening(column));
  }

  static QueryException of(TypeChange change, String segment) {
    String stored = TypeChange.typeOf(change.stored());
    String declared = TypeChange.typeOf(change.declared());
    return new QueryException(
        QueryErrorCode.QUERY_EXECUTION,
        opening(change.declared().getName())
            + declared
            + ": segment "
            + segment
            + " stores it as "
            + stored
            + ", with a value that does not convert exactly. Set the column's type back to "
            + stored
            + ", or rebuild the segment under the new schema by a backfill or RefreshSegmentTask."
            + " A reload does not convert it.");
  }

  private static String opening(String column) {
    return "Cannot read column '" + column + "' as ";
  }
}
