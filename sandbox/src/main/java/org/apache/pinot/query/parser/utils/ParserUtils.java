package org.apache.pinot.query.parser.utils;

import org.apache.pinot.common.config.provider.TableCache;

/** A placeholder for the multi-stage planner, which the broker consults on every SQL error. */
public final class ParserUtils {
  private ParserUtils() {}

  public static boolean canCompileWithMultiStageEngine(
      String sql, String database, TableCache tables) {
    return false;
  }
}
