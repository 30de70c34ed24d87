package io.pinotext.mc2pinot.read;

import io.pinotext.mc2pinot.input.InputFile;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What planning needs to know of a file, learned without reading its rows.
 *
 * @param parts the file in order: its row groups, or the whole of it
 * @param splittable false if the file can only be read from start to end
 * @param columnNames null if only reading the rows tells
 */
public record FileOutline(
    InputFile file,
    List<Slice> parts,
    boolean splittable,
    boolean positionsAreBytes,
    @Nullable Set<String> columnNames,
    Footprint footprint) {}
