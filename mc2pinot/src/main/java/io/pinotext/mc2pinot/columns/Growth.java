package io.pinotext.mc2pinot.columns;

/** How arrays grow. */
final class Growth {
  static final int LONGEST_ARRAY = Integer.MAX_VALUE - 16;

  private Growth() {}

  static int next(int used, long needed) {
    return (int) Math.min(LONGEST_ARRAY, Math.max(exactly(needed), 2L * used + 16));
  }

  static int exactly(long needed) {
    if (needed > LONGEST_ARRAY) {
      throw new OutOfMemoryError("One column of one segment exceeds the longest Java array");
    }
    return (int) needed;
  }
}
