package io.pinotext.mc2pinot.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import io.pinotext.mc2pinot.failure.BackfillException;
import io.pinotext.mc2pinot.input.InputFormat;
import io.pinotext.mc2pinot.storage.Location;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The statement that has MaxCompute write a query's result to OSS.
 *
 * @param destination a folder of this export's own, since UNLOAD adds to whatever is there
 * @param roleArn the RAM role that MaxCompute assumes to write there
 */
public record Unload(
    Query query, Location destination, @Nullable String roleArn, InputFormat format) {
  public Unload {
    if (destination.scheme() != Location.Scheme.OSS) {
      throw BackfillException.settings(
          "MaxCompute cannot export to " + destination + ".",
          "Set MC__OSS_DESTINATION_URI to an oss:// location.");
    }
  }

  /** The statement. The query is not wrapped in a SELECT, where MaxCompute would allow no CTE. */
  public String sql() {
    String template =
        switch (format) {
          case PARQUET ->
              """
              UNLOAD FROM (
              %s
              )
              INTO LOCATION %s
              ROW FORMAT SERDE 'org.apache.hadoop.hive.ql.io.parquet.serde.ParquetHiveSerDe'%s
              STORED AS PARQUET
              PROPERTIES ('mcfed.parquet.compression'='SNAPPY');""";
          case JSON ->
              """
              UNLOAD FROM (
              %s
              )
              INTO LOCATION %s
              ROW FORMAT SERDE 'org.apache.hive.hcatalog.data.JsonSerDe'%s
              STORED AS TEXTFILE
              PROPERTIES ('odps.external.data.enable.extension'='true');""";
        };
    String role =
        roleArn == null
            ? ""
            : "\nWITH SERDEPROPERTIES ('odps.properties.rolearn'=" + literal(roleArn) + ")";
    return template.formatted(query.sql(), literal(destination.toUnloadLocation()), role);
  }

  /** The settings that the statement runs with. The query file's own beat ours. */
  public Map<String, String> hints() {
    Map<String, String> hints = new LinkedHashMap<>();
    switch (format) {
      case PARQUET -> hints.put("odps.stage.mapper.split.size", "256");
      case JSON -> {
        hints.put("odps.sql.hive.compatible", "true");
        hints.put("odps.sql.split.hive.bridge", "true");
      }
    }
    hints.putAll(query.hints());
    return hints;
  }

  /** Equal for two exports that ask for the same files, wherever they put them. */
  public String fingerprint() {
    String request = format + "\0" + new TreeMap<>(query.hints()) + "\0" + query.sql();
    return Hashing.sha256().hashString(request, UTF_8).toString();
  }

  private static String literal(String text) {
    String escaped =
        text.replace("\\", "\\\\")
            .replace("'", "\\'")
            .replace(";", "\\;")
            .replace("\n", "\\n")
            .replace("\r", "\\r");
    return "'" + escaped + "'";
  }
}
