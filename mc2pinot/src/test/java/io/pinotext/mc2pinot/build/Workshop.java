package io.pinotext.mc2pinot.build;

import static org.assertj.core.api.Assertions.assertThat;

import io.pinotext.mc2pinot.archive.ArchiveCompression;
import io.pinotext.mc2pinot.input.InputFile;
import io.pinotext.mc2pinot.input.InputFormat;
import io.pinotext.mc2pinot.input.RemoteFiles;
import io.pinotext.mc2pinot.schedule.Capacity;
import io.pinotext.mc2pinot.schedule.LocalScheduler;
import io.pinotext.mc2pinot.schedule.Progress;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.pinot.common.utils.TarCompressionUtils;
import org.apache.pinot.segment.local.segment.readers.PinotSegmentRecordReader;
import org.apache.pinot.spi.data.readers.GenericRow;

/** A folder in which a test writes input with DuckDB, builds segments and reads them with Pinot. */
public final class Workshop implements AutoCloseable {
  public static final String PLAIN_TABLE = table("", "");

  private final Path root = Files.createTempDirectory("mc2pinot-test");
  private final Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
  private int names;

  public Workshop() throws IOException, SQLException {}

  /** A schema from columns such as {@code id:LONG}, {@code tags:STRING[]} or a field's JSON. */
  public static String schema(String... columns) {
    Map<String, List<String>> sections = new TreeMap<>();
    for (String column : columns) {
      String[] parts = column.split("[:\\[]");
      String field =
          column.startsWith("{")
              ? column
              : "{'name':'%s','dataType':'%s','singleValueField':%s}"
                  .formatted(parts[0], parts[1], !column.endsWith("[]"));
      String section =
          field.contains("'format'")
              ? "dateTime"
              : field.contains("'MAP'") ? "complex" : "dimension";
      sections.computeIfAbsent(section, key -> new ArrayList<>()).add(field);
    }
    StringBuilder json = new StringBuilder("{'schemaName':'t'");
    sections.forEach((section, fields) -> json.append(",'" + section + "FieldSpecs':" + fields));
    return quoted(json + "}");
  }

  public static String time(String name, String type, String format) {
    return "{'name':'%s','dataType':'%s','format':'%s','granularity':'1:DAYS'}"
        .formatted(name, type, format);
  }

  /** A table config with null handling. Each argument is empty or starts with a comma. */
  public static String table(String moreIndexConfig, String more) {
    String segments = more.contains("segmentsConfig") ? "" : ",'segmentsConfig':{}";
    return quoted(
        "{'tableName':'t','tableType':'OFFLINE','tenants':{},'metadata':{}%s,'tableIndexConfig':{'nullHandlingEnabled':true%s}%s}"
            .formatted(segments, moreIndexConfig, more));
  }

  /** JSON from text that has ' for its quotes and ` for those of SQL. */
  public static String quoted(String text) {
    return text.replace('\'', '"').replace('`', '\'');
  }

  public static BuildOptions segments(int count) {
    return new BuildOptions(count, 0, ZoneOffset.UTC, Set.of(), ArchiveCompression.GZIP);
  }

  public Path newPath() {
    return root.resolve("file" + names++);
  }

  public Path parquet(String query, String... options) throws SQLException {
    return copy(
        query, "FORMAT parquet" + (options.length == 0 ? "" : "," + String.join(",", options)));
  }

  public Path copy(String query, String options) throws SQLException {
    Path file = newPath();
    try (Statement statement = duckDb.createStatement()) {
      statement.execute("COPY (" + query + ") TO '" + file + "' (" + options + ")");
    }
    return file;
  }

  /** A file with these lines, quoted as for {@link #quoted}. */
  public Path json(String... lines) throws IOException {
    return Files.writeString(newPath(), quoted(String.join("\n", lines)));
  }

  /** DuckDB's answer, with lists as Java lists. */
  public List<List<Object>> query(String sql) throws SQLException {
    List<List<Object>> rows = new ArrayList<>();
    try (Statement statement = duckDb.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      while (result.next()) {
        List<Object> row = new ArrayList<>();
        for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
          Object value = result.getObject(i);
          row.add(comparable(value instanceof java.sql.Array list ? list.getArray() : value));
        }
        rows.add(row);
      }
    }
    return rows;
  }

  private static Object comparable(Object value) {
    if (value instanceof Object[] array) {
      return Arrays.stream(array).map(Workshop::comparable).toList();
    }
    return value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : value;
  }

  public Build build(InputFormat format, String schema, Path... files) {
    return new Build(format, schema, files);
  }

  /** One build, whose settings can be changed before it runs. */
  public final class Build {
    private final InputFormat format;
    private final String schema;
    private final List<InputFile> inputs = new ArrayList<>();
    private final Path output = newPath();
    private String table = PLAIN_TABLE;
    private BuildOptions options = segments(0);
    private Capacity capacity = new Capacity(2, 256 << 20);
    private Progress progress = (rows, share) -> {};
    private Map<String, BuiltSegment> staged = Map.of();

    private Build(InputFormat format, String schema, Path... files) {
      this.format = format;
      this.schema = schema;
      for (Path file : files) {
        inputs.add(new InputFile(file.toUri(), file.toFile().length()));
      }
    }

    public Build table(String config) {
      table = config;
      return this;
    }

    public Build options(BuildOptions chosen) {
      options = chosen;
      return this;
    }

    Build heapPerSlot(long bytes) {
      capacity = new Capacity(2, bytes);
      return this;
    }

    Build progress(Progress listener) {
      progress = listener;
      return this;
    }

    Build resuming(BuildResult earlier) {
      staged = earlier.segments().stream().collect(Collectors.toMap(BuiltSegment::name, s -> s));
      return this;
    }

    /** Makes the files reachable only through {@link RemoteFiles}. */
    Build remote() {
      inputs.replaceAll(
          file -> new InputFile(URI.create("store:" + file.uri().getPath()), file.size()));
      return this;
    }

    public BuildResult run() throws IOException {
      Path work = Files.createDirectories(output.resolve("work"));
      SegmentNamer namer = (sequence, partition) -> "s" + sequence;
      BuildRequest request =
          new BuildRequest(inputs, format, new FolderStore(), schema, table, namer, options);
      try {
        return SegmentBuild.run(
            SerializationUtils.roundtrip(request),
            new ShippingScheduler(new LocalScheduler(work, progress, capacity)),
            new Unpacker(output.toFile(), staged));
      } finally {
        assertThat(work).isEmptyDirectory();
      }
    }

    boolean hasStaged() {
      return Files.exists(output.resolve("metadata"));
    }

    Path directory(BuiltSegment segment) {
      return output.resolve(segment.name());
    }

    /** Runs the build and gives the named columns of all its rows, with null for null. */
    public List<List<Object>> rows(String... columns) throws IOException {
      List<List<Object>> rows = new ArrayList<>();
      for (BuiltSegment segment : run().segments()) {
        rows.addAll(read(directory(segment), columns));
      }
      return rows;
    }

    public List<Object> column(String name) throws IOException {
      return rows(name).stream().map(row -> row.get(0)).toList();
    }
  }

  static List<List<Object>> read(Path segment, String... columns) throws IOException {
    List<List<Object>> rows = new ArrayList<>();
    try (PinotSegmentRecordReader reader = new PinotSegmentRecordReader()) {
      reader.init(segment.toFile(), null, null, true);
      while (reader.hasNext()) {
        GenericRow row = reader.next();
        rows.add(
            Arrays.stream(columns)
                .map(name -> row.isNullValue(name) ? null : comparable(row.getValue(name)))
                .toList());
      }
    }
    return rows;
  }

  private record Unpacker(File output, Map<String, BuiltSegment> earlier) implements SegmentSink {
    @Override
    public void accept(BuiltSegment segment, Path archive, Path metadata) throws IOException {
      assertThat(archive).hasSize(segment.size());
      TarCompressionUtils.untar(archive.toFile(), output);
      TarCompressionUtils.untar(metadata.toFile(), new File(output, "metadata"));
    }

    @Override
    public BuiltSegment staged(String name) {
      return earlier.get(name);
    }
  }

  @Override
  public void close() throws IOException, SQLException {
    duckDb.close();
    FileUtils.deleteDirectory(root.toFile());
  }
}
