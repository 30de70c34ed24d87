package io.pinotext.mc2pinot.convert;

import io.pinotext.mc2pinot.failure.BackfillException;
import io.pinotext.mc2pinot.read.JsonText;
import org.apache.commons.lang3.StringUtils;

/** A value that its column cannot hold. Whoever knows the row turns this into a failure. */
final class UnfitValue extends RuntimeException {
  private static final long serialVersionUID = 1L;
  private static final int LONGEST_SHOWN = 60;

  private final String remedy;
  private final boolean tolerable;

  private UnfitValue(String problem, String remedy, boolean tolerable) {
    super(problem, null, false, false);
    this.remedy = remedy;
    this.tolerable = tolerable;
  }

  /** A value that becomes null in a table that continues on errors. */
  static UnfitValue tolerable(Object value, String complaint) {
    return new UnfitValue(
        show(value) + " " + complaint,
        "Correct the query or the column's type, or set ingestionConfig.continueOnError in the"
            + " table config to load such values as null.",
        true);
  }

  static UnfitValue intolerable(String problem, String remedy) {
    return new UnfitValue(problem, remedy, false);
  }

  static String show(Object value) {
    String text = value instanceof Number ? value.toString() : JsonText.of(value);
    return StringUtils.abbreviate(text, LONGEST_SHOWN);
  }

  boolean isTolerable() {
    return tolerable;
  }

  BackfillException at(String place, String column) {
    return BackfillException.data(
        "%s, column '%s': %s.".formatted(place, column, getMessage()), remedy);
  }
}
