package io.pinotext.standins;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;

/** Runs UNLOAD statements on DuckDB. The query inside one is in DuckDB's dialect. */
final class Warehouse implements AutoCloseable {
  static final String ROLE_ARN = "acs:ram::1234567890:role/stand-in";

  private static final String TEXT = "'((?:[^'\\\\]|\\\\.)*+)'";
  private static final Pattern UNLOAD =
      Pattern.compile(
          String.join(
              "\\s*",
              "UNLOAD FROM \\((.+)\\)",
              "INTO LOCATION " + TEXT,
              "ROW FORMAT SERDE '[\\w.]+'",
              "(?:WITH SERDEPROPERTIES \\('odps.properties.rolearn'=" + TEXT + "\\))?",
              "STORED AS (PARQUET|TEXTFILE)",
              "PROPERTIES \\([^)]*\\);"),
          Pattern.DOTALL);

  /** With or without an endpoint, which has a dot or a colon where a bucket has none. */
  private static final Pattern LOCATION =
      Pattern.compile("oss://(?:[^/]*[.:][^/]*/)?([^/]+)/?(.*)");

  private final Path ossRoot;
  private @Nullable DuckDBConnection database;

  Warehouse(Path ossRoot) {
    this.ossRoot = ossRoot.toAbsolutePath().normalize();
  }

  /** DuckDB takes a second to load, which a test that runs no query is spared. */
  private synchronized Connection connect() throws SQLException {
    if (database == null) {
      Properties settings = new Properties();
      settings.setProperty("autoinstall_known_extensions", "false");
      database =
          DriverManager.getConnection("jdbc:duckdb:", settings).unwrap(DuckDBConnection.class);
    }
    return database.duplicate();
  }

  void execute(String sql) throws SQLException {
    try (Connection connection = connect();
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  /**
   * Writes an export outside the bucket.
   *
   * @return the place of each file in the bucket, by where it is now, in the order to move them
   */
  Map<Path, Path> unload(String sql, String instanceId, int files, boolean odpsLayout)
      throws IOException, SQLException {
    Matcher unload = UNLOAD.matcher(sql);
    if (!unload.matches()) {
      throw new Refused(400, "ODPS-0130161", "Parse exception - not one whole UNLOAD statement");
    }
    if (unload.group(3) != null && !unescape(unload.group(3)).equals(ROLE_ARN)) {
      throw new Refused(
          400, "ODPS-0130071", "Semantic analysis exception - cannot assume the role");
    }
    Matcher location = LOCATION.matcher(unescape(unload.group(2)));
    if (!location.matches()) {
      throw new Refused(400, "ODPS-0130071", "Semantic analysis exception - invalid location");
    }
    Path export = StoreStandIn.file(ossRoot, location.group(1), location.group(2));
    Path folder = odpsLayout ? export.resolve(".odps").resolve(instanceId) : export;
    boolean parquet = unload.group(4).equals("PARQUET");

    Map<Path, Path> moves = new LinkedHashMap<>();
    try (Connection connection = connect();
        Statement statement = connection.createStatement()) {
      statement.execute("CREATE TEMP TABLE unloaded AS (" + unload.group(1) + ")");
      String columns = lowerCaseColumns(statement);
      for (int i = 0; i < files; i++) {
        Path staged = StoreStandIn.staged(ossRoot);
        statement.execute(
            "COPY (SELECT %s FROM unloaded WHERE rowid %% %s = %s) TO '%s' (FORMAT %s)"
                .formatted(
                    columns,
                    files,
                    i,
                    staged.toString().replace("'", "''"),
                    parquet ? "parquet, COMPRESSION snappy" : "json"));
        String name = instanceId + "_M1_1_0_" + i + "-0_TableSink1" + (parquet ? "" : ".txt");
        moves.put(staged, folder.resolve(name));
      }
    }
    if (odpsLayout) {
      byte[] meta = Json.write(Map.of("dirs", List.of(instanceId))).getBytes(UTF_8);
      moves.put(Files.write(StoreStandIn.staged(ossRoot), meta), folder.resolveSibling(".meta"));
    }
    return moves;
  }

  private static String lowerCaseColumns(Statement statement) throws SQLException {
    List<String> columns = new ArrayList<>();
    try (ResultSet described = statement.executeQuery("DESCRIBE unloaded")) {
      while (described.next()) {
        String name = '"' + described.getString(1).replace("\"", "\"\"") + '"';
        columns.add(name + " AS " + name.toLowerCase(Locale.ROOT));
      }
    }
    return String.join(", ", columns);
  }

  private static String unescape(String literal) {
    return literal.replaceAll("\\\\(.)", "$1");
  }

  @Override
  public synchronized void close() throws SQLException {
    if (database != null) {
      database.close();
    }
  }
}
