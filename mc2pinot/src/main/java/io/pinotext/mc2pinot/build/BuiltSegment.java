package io.pinotext.mc2pinot.build;

import io.pinotext.mc2pinot.input.InputTally;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A finished segment. Jackson can write and read it as it is.
 *
 * @param partition null in an unpartitioned table
 * @param startMillis the earliest time, or null when the table has no time column
 * @param size of the archive, in bytes
 * @param fingerprint of everything that decided the segment's content
 * @param input what was read for this segment alone; empty when its rows came through a shuffle
 */
public record BuiltSegment(
    String name,
    int sequence,
    @Nullable Integer partition,
    long rows,
    @Nullable Long startMillis,
    @Nullable Long endMillis,
    long crc,
    long size,
    String fingerprint,
    InputTally input)
    implements Serializable {}
