package io.pinotext.agent;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.dynamic.DynamicType;
import org.apache.pinot.spi.config.table.FieldConfig;
import org.apache.pinot.spi.utils.JsonUtils;
import org.testng.annotations.Test;

/** The packaged jar, as an operator meets it. */
public class AgentJarIT {
  private static final String WITH_AGENT = "-javaagent:" + Jvm.AGENT;
  private static final String VALIDATION = "org.apache.pinot.segment.local.utils.TableConfigUtils";

  /** Prints a field config after a trip through Pinot's JSON mapping. */
  public static final class RoundTrip {
    public static void main(String[] arguments) throws IOException {
      String json = "{\"name\":\"a\",\"consumingOverride\":{\"encodingType\":\"DICTIONARY\"}}";
      System.out.println(JsonUtils.stringToObject(json, FieldConfig.class));
    }
  }

  /** Another vendor's agent, which loads the class that it is given, if any. */
  public static final class OtherAgent {
    public static void premain(String className, Instrumentation instrumentation)
        throws ClassNotFoundException {
      Class.forName(className == null ? "java.lang.String" : className);
      System.out.println("other agent ran");
    }
  }

  @Test
  public void bundlesOnlyOurOwnPackagesAndNeverNamesJacksonOrGuava() throws IOException {
    try (ZipFile jar = new ZipFile(Jvm.AGENT)) {
      for (ZipEntry entry : Collections.list(jar.entries())) {
        if (entry.getName().endsWith(".class")) {
          assertThat(entry.getName()).startsWith("io/pinotext/");
          String bytes =
              new String(jar.getInputStream(entry).readAllBytes(), StandardCharsets.ISO_8859_1);
          assertThat(bytes.contains("com/fasterxml") || bytes.contains("com/google/common"))
              .as(entry.getName())
              .isFalse();
        }
      }
    }
  }

  @Test
  public void theArchitecturePageListsEveryPatch() throws IOException {
    String page = Files.readString(Jvm.TARGET.resolve("../../docs/architecture.md"));

    assertThat(AgentJar.hooks())
        .isNotEmpty()
        .allSatisfy(hook -> assertThat(page).contains("| `" + hook + "` |"));
  }

  @Test
  public void logsOneLineAndPatchesThePlainMavenJars() throws Exception {
    Jvm run = roundTrip(List.of(), WITH_AGENT);

    assertThat(run.output.lines().filter(line -> line.startsWith("pinot-ext")))
        .singleElement()
        .asString()
        .matches("pinot-ext [\\d.]+ on Pinot 1.5.1: consumingOverride on, schemaResolution on");
    assertThat(run.output).contains("\"consumingOverride\":{\"encodingType\":\"DICTIONARY\"}");
  }

  @Test
  public void aSwitchedOffFeatureLeavesPinotAsItIs() throws Exception {
    Jvm run = roundTrip(List.of(), WITH_AGENT, "-Dpinot.ext.consumingOverride.enabled=False");

    assertThat(run.output)
        .contains("consumingOverride off, schemaResolution on", "\"name\":\"a\"")
        .doesNotContain("\"consumingOverride\"");
  }

  @Test
  public void refusesASwitchThatIsNeitherTrueNorFalse() throws Exception {
    Jvm run = roundTrip(List.of(), WITH_AGENT, "-Dpinot.ext.schemaResolution.enabled=of");

    assertThat(run.exitCode).isEqualTo(1);
    assertThat(run.output).contains("must be true or false, not 'of'");
  }

  @Test
  public void refusesToStartWhenAHookFindsNoTarget() throws Exception {
    Jvm run = roundTrip(List.of(jarOf(emptyClass(VALIDATION))), WITH_AGENT);

    assertThat(run.exitCode).isEqualTo(1);
    assertThat(run.output)
        .contains(
            "on Pinot 1.5.1 cannot apply consumingOverride",
            "ValidationPatch finds no " + VALIDATION + ".validate(",
            "-Dpinot.ext.consumingOverride.enabled=false")
        .doesNotContain("\"name\":\"a\"");
  }

  @Test
  public void refusesToStartWhenAMemberThatWeCallIsMissing() throws Exception {
    Jvm run = roundTrip(List.of(jarOf(emptyClass(JsonUtils.class.getName()))), WITH_AGENT);

    assertThat(run.exitCode).isEqualTo(1);
    assertThat(run.output)
        .contains("uses the missing member org/apache/pinot/spi/utils/JsonUtils.");
  }

  @Test
  public void leavesTheOverrideToAPinotThatHasAConsumingTier() throws Exception {
    DynamicType withTier =
        new ByteBuddy()
            .subclass(Object.class)
            .name(VALIDATION)
            .defineField("CONSUMING_SEGMENT_TIER", String.class)
            .make();

    Jvm run =
        roundTrip(
            List.of(jarOf(withTier)), WITH_AGENT, "-Dpinot.ext.schemaResolution.enabled=false");

    assertThat(run.exitCode).isZero();
    assertThat(run.output).contains("consumingOverride left to Pinot");
  }

  @Test
  public void worksBesideAnotherAgentUnlessThatOneLoadedATarget() throws Exception {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
    manifest.getMainAttributes().putValue("Premain-Class", OtherAgent.class.getName());
    Path jar = Files.createTempFile(Jvm.TARGET, "other", ".jar");
    new JarOutputStream(Files.newOutputStream(jar), manifest).close();
    String other = "-javaagent:" + jar;
    String loading = other + "=" + FieldConfig.class.getName();

    assertThat(roundTrip(List.of(), other, WITH_AGENT, loading).output)
        .contains("other agent ran", "\"consumingOverride\":{");
    Jvm tooLate = roundTrip(List.of(), loading, WITH_AGENT);
    assertThat(tooLate.exitCode).isEqualTo(1);
    assertThat(tooLate.output).contains("FieldConfig, which is already loaded");
  }

  @Test
  public void checkPassesAWholePinotAndNamesWhatAnotherLacks() throws Exception {
    Path home = Files.createTempDirectory(Jvm.TARGET, "home");
    Path lib = Files.createDirectory(home.resolve("lib"));
    for (String jar : Jvm.pinotJars()) {
      Files.createSymbolicLink(
          lib.resolve(jar.hashCode() + "-" + Path.of(jar).getFileName()), Path.of(jar));
    }

    Jvm whole = Jvm.run("-jar", Jvm.AGENT, "check", home.toString());
    assertThat(whole.output)
        .contains("on Pinot 1.5.1", "consumingOverride: ok", "schemaResolution: ok");
    assertThat(whole.exitCode).isZero();

    for (File jar : lib.toFile().listFiles((folder, name) -> name.contains("pinot-core-"))) {
      Files.delete(jar.toPath());
    }
    Jvm partial = Jvm.run("-jar", Jvm.AGENT, "check", home.toString());
    assertThat(partial.output).contains("not supported", "finds no class org.apache.pinot.core.");
    assertThat(partial.exitCode).isEqualTo(1);
  }

  @Test
  public void migrateNeedsNoPinotAndReadsAFileSavedOnWindows() throws Exception {
    String config =
        "{\"tableName\":\"t\",\"tableType\":\"REALTIME\",\"tableIndexConfig\":{},\n"
            + "\"fieldConfigList\":[{\"name\":\"größe\","
            + "\"encodingType\":\"RAW\",\"consumingOverride\":{\"encodingType\":\"DICTIONARY\"}}]}\n";
    Path clean = Files.writeString(Files.createTempFile(Jvm.TARGET, "table", ".json"), config);
    Path saved =
        Files.writeString(
            Files.createTempFile(Jvm.TARGET, "table", ".json"),
            "\uFEFF" + config.replace("\n", "\r\n\r\n"));

    Jvm run = Jvm.run("-jar", Jvm.AGENT, "migrate", saved.toString());

    assertThat(run.output)
        .contains("tierOverwrites", "größe")
        .doesNotContain("consumingOverride")
        .isEqualTo(Jvm.run("-jar", Jvm.AGENT, "migrate", clean.toString()).output);
    assertThat(run.exitCode).isZero();
  }

  private static DynamicType emptyClass(String name) {
    return new ByteBuddy().subclass(Object.class).name(name).make();
  }

  private static String jarOf(DynamicType type) throws IOException {
    return type.toJar(Files.createTempFile(Jvm.TARGET, "changed", ".jar").toFile()).toString();
  }

  private static Jvm roundTrip(List<String> aheadOfPinot, String... flags) throws Exception {
    List<String> classPath = new ArrayList<>(aheadOfPinot);
    classPath.addAll(Jvm.pinotJars());
    classPath.add(Jvm.TARGET.resolve("test-classes").toString());
    List<String> arguments = new ArrayList<>(List.of(flags));
    arguments.addAll(
        List.of("-cp", String.join(File.pathSeparator, classPath), RoundTrip.class.getName()));
    return Jvm.run(arguments.toArray(new String[0]));
  }
}
