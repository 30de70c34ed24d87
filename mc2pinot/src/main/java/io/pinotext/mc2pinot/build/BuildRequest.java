package io.pinotext.mc2pinot.build;

import io.pinotext.mc2pinot.input.InputFile;
import io.pinotext.mc2pinot.input.InputFormat;
import io.pinotext.mc2pinot.input.RemoteFiles;
import java.io.Serializable;
import java.util.List;

/**
 * What to build.
 *
 * @param inputs the files, in any order; empty files and files without rows are fine
 * @param schemaJson the table's schema
 * @param tableConfigJson the config of one table (OFFLINE or REALTIME)
 */
public record BuildRequest(
    List<InputFile> inputs,
    InputFormat format,
    RemoteFiles remoteFiles,
    String schemaJson,
    String tableConfigJson,
    SegmentNamer namer,
    BuildOptions options)
    implements Serializable {
  public BuildRequest {
    inputs = List.copyOf(inputs);
  }
}
