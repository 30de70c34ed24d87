package io.pinotext.mc2pinot.build;

import java.util.List;

/**
 * A whole build, in which read + unnested = written + filtered.
 *
 * @param segments in order of sequence; none is empty, so there are none when no row was written
 */
public record BuildResult(
    List<BuiltSegment> segments,
    long rowsRead,
    long rowsUnnested,
    long rowsFiltered,
    long rowsWritten) {}
