package io.pinotext.mc2pinot.read;

import java.util.List;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.jspecify.annotations.Nullable;

/**
 * An input column that the table uses.
 *
 * @param names what the table calls it; these differ in letter case only
 * @param type that of the schema column of this name, if there is one
 * @param multiValue whether that is a multi-value column
 * @param transformed whether a transform reads it, and so must see it just as the file has it
 */
public record WantedColumn(
    List<String> names, @Nullable DataType type, boolean multiValue, boolean transformed) {}
