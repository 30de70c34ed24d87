package io.pinotext.mc2pinot.build;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import io.pinotext.mc2pinot.input.InputFile;
import io.pinotext.mc2pinot.input.InputFormat;
import io.pinotext.mc2pinot.input.RemoteFiles;
import io.pinotext.mc2pinot.plan.Sizing;
import io.pinotext.mc2pinot.read.Slice;
import io.pinotext.mc2pinot.table.Table;
import java.io.File;
import java.io.Serializable;
import java.util.List;
import java.util.TimeZone;

/** What every task of a build shares. It leaves out the list of files, to keep tasks small. */
record Job(
    InputFormat format,
    RemoteFiles remoteFiles,
    String schemaJson,
    String tableConfigJson,
    SegmentNamer namer,
    BuildOptions options,
    SegmentSink sink,
    Sizing sizing)
    implements Serializable {

  /** The part of a build's time that goes to reading, for progress reports. */
  static final double READING_SHARE = 0.35;

  /** To be raised when a release builds different segments from the same input. */
  private static final int FINGERPRINT_VERSION = 1;

  Table table() {
    // Pinot reads zoneless times, in defaults and in functions, in the JVM's zone and no other.
    TimeZone.setDefault(TimeZone.getTimeZone(options.timeZone()));
    return Table.parse(schemaJson, tableConfigJson);
  }

  String formatName() {
    return format == InputFormat.PARQUET ? "Parquet" : "JSON Lines";
  }

  /** Identifies some rows, and all that decides how they are converted and packed. */
  String fingerprint(List<Slice> slices) {
    Hasher hasher = Hashing.murmur3_128().newHasher().putInt(FINGERPRINT_VERSION);
    for (Object part :
        List.of(format, schemaJson, tableConfigJson, options.timeZone(), options.compression())) {
      hasher.putUnencodedChars(part.toString()).putChar('\0');
    }
    for (Slice slice : slices) {
      InputFile file = slice.file();
      hasher.putUnencodedChars(file.toString()).putLong(file.size());
      hasher.putLong(file.isLocal() ? new File(file.uri()).lastModified() : 0);
      hasher.putLong(slice.from()).putLong(slice.to());
    }
    return hasher.hash().toString();
  }
}
