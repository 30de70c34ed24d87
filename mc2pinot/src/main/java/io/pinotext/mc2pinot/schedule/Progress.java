package io.pinotext.mc2pinot.schedule;

/** Hears how far a build has come. Called from many threads, many times a second. */
@FunctionalInterface
public interface Progress {
  /**
   * @param rows input rows read since the last call
   * @param share the part of the whole build done since the last call; the shares add up to 1
   */
  void advanced(long rows, double share);
}
