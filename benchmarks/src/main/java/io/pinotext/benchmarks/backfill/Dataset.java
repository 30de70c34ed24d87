package io.pinotext.benchmarks.backfill;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.stream.IntStream;
import org.apache.commons.io.FileUtils;
import org.duckdb.DuckDBConnection;

/**
 * A workload's rows in files of equal length.
 *
 * @param format {@code parquet} or {@code json}
 */
record Dataset(Workload workload, String format, long rows, int files) {
  /** The folder of files, which are written unless an earlier run left them. */
  Path ensure(Path root) throws IOException, SQLException {
    Path folder = root.resolve("%s-%s-%d-%d".formatted(workload.name(), format, rows, files));
    if (Files.exists(folder)) {
      return folder;
    }
    Path partial = root.resolve("partial");
    FileUtils.deleteDirectory(partial.toFile());
    Files.createDirectories(partial);
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:")) {
      execute(
          duckDb, "CREATE MACRO pick(n, salt, bound) AS (hash(n * 4099 + salt) % bound)::BIGINT");
      // One range is read by one thread, so the cores each take a file.
      IntStream.range(0, files).parallel().forEach(file -> write(duckDb, partial, file));
    }
    return Files.move(partial, folder);
  }

  private void write(Connection duckDb, Path folder, int file) {
    Path target = folder.resolve("part-%05d.%s".formatted(file, format));
    try (Connection own = ((DuckDBConnection) duckDb).duplicate()) {
      execute(
          own,
          "COPY (SELECT %s FROM range(%d, %d) t(n)) TO '%s' (FORMAT %s)"
              .formatted(
                  workload.select(),
                  rows * file / files,
                  rows * (file + 1) / files,
                  target.toString().replace("'", "''"),
                  format));
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  private static void execute(Connection duckDb, String sql) throws SQLException {
    try (Statement statement = duckDb.createStatement()) {
      statement.execute(sql);
    }
  }
}
