package io.pinotext.mc2pinot.read;

import java.util.Map;
import java.util.function.IntFunction;

/**
 * Consecutive rows of one input file.
 *
 * @param columns by the names that the table uses; a column that the file lacks is absent
 * @param place names a row's file and position, for a message
 */
public record SourceBatch(int rows, Map<String, SourceColumn> columns, IntFunction<String> place) {}
