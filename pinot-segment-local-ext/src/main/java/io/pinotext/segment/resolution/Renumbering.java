package io.pinotext.segment.resolution;

/** Maps the dictionary ids that rows store to those of a converted dictionary. */
interface Renumbering {
  int toConverted(int storedId, int row);

  /** Converts a block's ids in place. */
  default void toConverted(int[] ids, int[] rows, int length) {
    for (int i = 0; i < length; i++) {
      ids[i] = toConverted(ids[i], rows[i]);
    }
  }
}
