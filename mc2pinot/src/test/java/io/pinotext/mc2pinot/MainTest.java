package io.pinotext.mc2pinot;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.io.FileUtils;
import org.apache.pinot.spi.utils.JsonUtils;
import org.testng.annotations.AfterMethod;
import org.testng.annotations.BeforeMethod;
import org.testng.annotations.Test;

/** The command without a cluster. The integration tests cover it with one. */
public class MainTest {
  private static final String SCHEMA =
      """
      {"schemaName": "t", "dimensionFieldSpecs": [{"name": "id", "dataType": "INT"}]}""";
  private static final String TABLE =
      """
      {"tableName": "t", "tableType": "OFFLINE", "segmentsConfig": {"replication": "1"},
       "tenants": {}, "metadata": {}, "tableIndexConfig": {}}""";

  private final Map<String, String> variables = new HashMap<>();
  private Path folder;
  private Path output;

  private record Result(int exitCode, String out, String err) {}

  @BeforeMethod
  void writeFiles() throws IOException {
    folder = Files.createTempDirectory("main");
    output = folder.resolve("out");
    variables.clear();
    variables.put("PINOT__SEGMENT_KEY", "a");
    variables.put("PINOT__OUTPUT_DIR", output.toString());
    variables.put("PINOT__REPORT_PATH", folder.resolve("report.json").toString());
    write("PINOT__SCHEMA_FILE_PATH", "schema.json", SCHEMA);
    write("PINOT__TABLE_CONFIG_FILE_PATH", "table.json", TABLE);
    writeRows(
        IntStream.range(0, 90)
            .mapToObj(id -> "{\"id\":" + id + "}\n")
            .collect(Collectors.joining()));
  }

  @AfterMethod
  void deleteFiles() throws IOException {
    FileUtils.deleteDirectory(folder.toFile());
  }

  private void write(String variable, String name, String content) throws IOException {
    variables.put(variable, Files.writeString(folder.resolve(name), content).toString());
  }

  private void writeRows(String rows) throws IOException {
    write("PINOT__INPUT_URI", "rows.json", rows);
  }

  private Result run(String... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int exitCode =
        Main.run(
            arguments,
            variables,
            new PrintStream(out, true, UTF_8),
            new PrintStream(err, true, UTF_8));
    return new Result(exitCode, out.toString(UTF_8), err.toString(UTF_8));
  }

  private JsonNode report() throws IOException {
    return JsonUtils.fileToJsonNode(folder.resolve("report.json").toFile());
  }

  @Test
  public void aRerunIntoAFolderReplacesThatKeysArchivesOnly() throws IOException {
    assertThat(run("--segment-count=3").out()).contains("Wrote 90 rows in 3 segments");
    assertThat(run("--key=a_1").exitCode()).isZero();
    assertThat(run("--segment-count=2").exitCode()).isZero();
    assertThat(output.toFile().list())
        .containsExactlyInAnyOrder(
            "t_OFFLINE_a_0.tar.gz", "t_OFFLINE_a_1.tar.gz", "t_OFFLINE_a_1_0.tar.gz");
    assertThat(report().path("rowsRead").asInt()).isEqualTo(90);
    assertThat(report().at("/segments/1/bytes").asLong())
        .isEqualTo(Files.size(output.resolve("t_OFFLINE_a_1.tar.gz")));
  }

  @Test
  public void badDataExitsWithThreeAndLeavesTheFolderAsItWas() throws IOException {
    run();
    byte[] before = Files.readAllBytes(output.resolve("t_OFFLINE_a_0.tar.gz"));
    writeRows("{\"id\": 1}\n{\"id\": \"one\"}\n");
    Result result = run("--segment-count=2");
    assertThat(result.exitCode()).isEqualTo(3);
    assertThat(result.err()).contains("rows.json").doesNotContain("\tat ");
    assertThat(report().at("/errors/0/problem").asText()).contains("rows.json");
    assertThat(output.toFile().list()).containsExactly("t_OFFLINE_a_0.tar.gz");
    assertThat(output.resolve("t_OFFLINE_a_0.tar.gz")).hasBinaryContent(before);
    assertThat(run("--verbose").err()).contains("\tat ");
  }

  @Test
  public void anEmptyInputFailsUnlessAllowedAndAMissingOneAlways() throws IOException {
    writeRows("\n");
    assertThat(run().exitCode()).isEqualTo(3);
    assertThat(run("--allow-empty").exitCode()).isZero();
    assertThat(run("--allow-empty", "--input", folder + "/typo.json").exitCode()).isEqualTo(2);
  }

  @Test
  public void allProblemsAreReportedTogether() throws IOException {
    write("PINOT__SCHEMA_FILE_PATH", "schema.json", "{\n\"schemaName\": t}");
    variables.put("PINOT__SEGMENT_COUNT", "-1");
    Result result = run("--key=a/b", "--format=avro", "--time-zone=Mars", "--input=/no/such");
    assertThat(result.exitCode()).isEqualTo(2);
    assertThat(result.err())
        .contains("a/b", "avro", "Mars", "/no/such", "PINOT__SEGMENT_COUNT", "line 2");
    assertThat(report().path("errors")).hasSize(6);
  }

  @Test
  public void aDryRunBuildsNothing() {
    assertThat(run("--dry-run").out()).contains("t_OFFLINE, key a", "1 file");
    assertThat(output).isEmptyDirectory();
  }

  @Test
  public void aTableConfigMayBeSavedAsTheControllerReturnsIt() throws IOException {
    write("PINOT__TABLE_CONFIG_FILE_PATH", "table.json", "\uFEFF{\"OFFLINE\": " + TABLE + "}\r\n");
    assertThat(run().out()).contains("Wrote 90 rows");
  }

  @Test
  public void aConfigOfAnotherTableThanTheOneNamedIsRefused() {
    Result result =
        run(
            "--table=u",
            "--table-config=" + folder + "/table.json",
            "--schema=" + folder + "/schema.json");
    assertThat(result.exitCode()).isEqualTo(2);
    assertThat(result.err()).contains("that of t_OFFLINE");
  }
}
