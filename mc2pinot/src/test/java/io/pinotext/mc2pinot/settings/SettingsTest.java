package io.pinotext.mc2pinot.settings;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pinotext.mc2pinot.input.InputFormat;
import io.pinotext.mc2pinot.storage.Location;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Map;
import java.util.TimeZone;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

public class SettingsTest {
  private static Settings settings(Map<String, String> variables, String... arguments) {
    return new Settings(Flags.parse(arguments, System.out).orElseThrow(), variables);
  }

  @Test
  public void aFlagBeatsItsVariableWhichBeatsTheDefault() {
    Settings settings =
        settings(
            Map.of("PINOT__SEGMENT_KEY", "a", "PINOT__RETRIES", " 9 ", "PINOT__TIME_ZONE", " "),
            "--key",
            "b");
    assertThat(settings.text(Setting.KEY)).isEqualTo("b");
    assertThat(settings.number(Setting.RETRIES)).isEqualTo(9);
    assertThat(settings.text(Setting.TIME_ZONE)).isEqualTo("UTC");
  }

  @Test
  public void aSwitchCanBeTurnedOnAndOffByFlag() {
    Settings settings =
        settings(Map.of("PINOT__RESUME", "TRUE"), "--allow-empty", "--resume=false", "--dry-run");
    assertThat(settings.isOn(Setting.ALLOW_EMPTY)).isTrue();
    assertThat(settings.isOn(Setting.RESUME)).isFalse();
    assertThat(settings.isOn(Setting.DRY_RUN)).isTrue();
    assertThat(settings.isOn(Setting.VERBOSE)).isFalse();
  }

  @Test
  public void namesMayBeRepeatedOrJoinedByCommas() {
    Settings settings =
        settings(Map.of(), "--allow-missing-column", "a, b", "--allow-missing-column=c");
    assertThat(settings.names(Setting.ALLOW_MISSING_COLUMN)).containsExactly("a", "b", "c");
  }

  @Test
  public void theSizeBeatsTheCountUnlessOnlyTheCountIsAFlag() {
    Map<String, String> both =
        Map.of("PINOT__SEGMENT_COUNT", "3", "PINOT__SEGMENT_SIZE_IN_MB", "4096");
    assertThat(new BuildSettings(settings(both)).options().segmentInputBytes()).isEqualTo(4L << 30);
    assertThat(new BuildSettings(settings(both, "--segment-count=7")).options().segmentInputBytes())
        .isZero();
  }

  @Test
  public void pushesAreNotDelayedUnlessAskedAndThenGoOneAtATime() {
    assertThat(PushSettings.of(settings(Map.of())).delay()).isZero();
    assertThat(PushSettings.of(settings(Map.of(), "--push-delay=-1")).delay()).isZero();
    PushSettings delayed = PushSettings.of(settings(Map.of(), "--push-delay=30"));
    assertThat(delayed.delay()).isEqualTo(Duration.ofSeconds(30));
    assertThat(delayed.threads()).isOne();
  }

  @Test
  public void aLocalDeepStoreIsPushedByFileAndAMistypedModeIsRefused() {
    assertThat(PushSettings.of(settings(Map.of(), "--push-mode=URI")).mode())
        .isEqualTo(PushSettings.Mode.FILE);
    Settings typo = settings(Map.of(), "--deep-store=oss://b/p", "--push-mode=URL");
    assertThatThrownBy(() -> PushSettings.of(typo))
        .hasMessageContaining("PINOT__DEEP_STORAGE_URI_UPLOAD_TYPE");
  }

  @Test
  public void downloadUrisAreSpelledAsPinotReadsThem() {
    String store = "--deep-store=oss://oss-cn-hangzhou.aliyuncs.com/b/my path/";
    Location file = Location.parse("oss://b/my path/t/s.tar.gz");
    assertThat(PushSettings.of(settings(Map.of(), store)).downloadUri(file))
        .isEqualTo("oss://b/my%20path/t/s.tar.gz");
    assertThat(
            PushSettings.of(settings(Map.of(), store, "--download-uri=s3://c/")).downloadUri(file))
        .isEqualTo("s3://c/t/s.tar.gz");
  }

  @Test
  public void theFormatOfOneFileFollowsFromItsName() {
    assertThat(new BuildSettings(settings(Map.of(), "--input=a.JSONL.gz")).format())
        .isEqualTo(InputFormat.JSON);
    assertThatThrownBy(new BuildSettings(settings(Map.of(), "--input=folder"))::format)
        .hasMessageContaining("--format");
  }

  @Test
  public void aZoneWrittenAsUtcPlusHoursKeepsItsOffsetInTransforms() {
    ZoneId zone = new BuildSettings(settings(Map.of(), "--time-zone=UTC+7")).timeZone();
    assertThat(TimeZone.getTimeZone(zone).getRawOffset()).isEqualTo(7 * 3_600_000);
  }

  @DataProvider
  Object[] unsafeKeys() {
    return new Object[] {"a/b", "../a", "a b", "a__b", "_a", "a_", "a:b", "é", "k".repeat(101)};
  }

  @Test(dataProvider = "unsafeKeys")
  public void aKeyThatCannotBePartOfANameIsRefused(String key) {
    assertThatThrownBy(new BuildSettings(settings(Map.of(), "--key", key))::key)
        .hasMessageContaining("--key");
  }

  @Test
  public void aMistypedFlagIsRefusedWithoutItsValue() {
    assertThatThrownBy(() -> settings(Map.of(), "--account=hunter2", "t"))
        .hasMessage("There is no flag --account.");
  }

  @Test
  public void theControllersUrlLosesItsFinalSlashAndMayHoldNoPassword() {
    assertThat(new ControllerSettings(settings(Map.of(), "--controller=http://c:9000/x/")).url())
        .isEqualTo("http://c:9000/x");
    assertThatThrownBy(new ControllerSettings(settings(Map.of(), "--controller=c:9000"))::url)
        .hasMessageContaining("c:9000");
    assertThatThrownBy(
            new ControllerSettings(settings(Map.of(), "--controller=http://u:pw@c"))::url)
        .hasMessageNotContaining("pw");
  }

  @Test
  public void headersAreReadHoweverTheyWereSaved() throws IOException {
    String json = "\r\n{\r\n \"Authorization\": \"Basic x\",\r\n \"X-Team\": 7\r\n}\r\n\r\n";
    Map<String, String> expected = Map.of("Authorization", "Basic x", "X-Team", "7");
    assertThat(headers(("\uFEFF" + json).getBytes(UTF_8))).isEqualTo(expected);
    assertThat(headers(json.getBytes(UTF_16))).isEqualTo(expected);
  }

  @DataProvider
  Object[] badHeaders() {
    return new Object[] {
      "{\"Authorization\": hunter2}",
      "{\"Authorization\": \"hunter2\\r\\nX-Other: 1\"}",
      "{\"Authorization: hunter2\": \"\"}",
      "{\"Host\": \"hunter2\"}",
      "{\"A\": {\"B\": \"hunter2\"}}",
      "{} {\"Authorization\": \"hunter2\"}",
      "[\"hunter2\"]",
      ""
    };
  }

  @Test(dataProvider = "badHeaders")
  public void badHeadersAreRefusedWithoutBeingShown(String json) {
    assertThatThrownBy(() -> headers(json.getBytes(UTF_8)))
        .hasMessageContaining("PINOT__CUSTOM_HEADERS_PATH")
        .hasMessageNotContaining("hunter2")
        .hasNoCause();
  }

  @Test
  public void headersGivenInPlaceOfTheirFileAreNotShown() {
    Settings inline = settings(Map.of(), "--headers", "{\"Authorization\": \"hunter2\"}");
    assertThatThrownBy(new ControllerSettings(inline)::headers)
        .hasMessageContaining("PINOT__CUSTOM_HEADERS_PATH")
        .hasMessageNotContaining("hunter2");
  }

  private static Map<String, String> headers(byte[] content) throws IOException {
    Path file = Files.write(Files.createTempFile("headers", ".json"), content);
    try {
      return new ControllerSettings(settings(Map.of(), "--headers", file.toString())).headers();
    } finally {
      Files.delete(file);
    }
  }

  @Test
  public void helpAndTheManualShowEachFlagWithItsVariable() throws IOException {
    String manual = Files.readString(Path.of("../docs/mc2pinot-settings.md"));
    ByteArrayOutputStream help = new ByteArrayOutputStream();
    assertThat(Flags.parse(new String[] {"--help"}, new PrintStream(help, true, UTF_8))).isEmpty();
    for (Setting setting : Setting.values()) {
      assertThat(help.toString(UTF_8)).contains(setting.variable());
      assertThat(manual).contains(setting.variable());
      if (setting.flag != null) {
        assertThat(help.toString(UTF_8)).contains(setting.flag);
        assertThat(manual).contains("`" + setting.flag);
      }
    }
  }
}
