package io.pinotext.mc2pinot.publish;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pinotext.mc2pinot.controller.Push;
import io.pinotext.mc2pinot.settings.Setting;
import io.pinotext.mc2pinot.settings.SettingFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.pinot.common.metadata.segment.SegmentZKMetadataCustomMapModifier;
import org.testng.annotations.Test;

public class PayloadTemplateTest {
  private static String render(String template, boolean inHeader) throws IOException {
    Path file = Files.writeString(Files.createTempFile("payload", ".ftl"), template);
    try {
      return new PayloadTemplate(new SettingFile(Setting.PAYLOAD_TEMPLATE, file), inHeader)
          .render(new PayloadTemplate.Variables("t_OFFLINE", 1234567, 8_000_000_000L, "s", 5, 6));
    } finally {
      Files.delete(file);
    }
  }

  @Test
  public void everyVariableIsRenderedWithNumbersUngrouped() throws IOException {
    assertThat(
            render(
                "\uFEFF${tableName} ${inputRecordCount} ${inputRecordSize}\r\n"
                    + "${segmentName} ${outputRecordCount} ${outputRecordSize}",
                true))
        .isEqualTo("t_OFFLINE 1234567 8000000000\ns 5 6");
  }

  @Test
  public void aBrokenTemplateIsRefusedInOneLine() {
    assertThatThrownBy(() -> render("${segment_name}", false))
        .hasMessageContaining("segment_name")
        .hasMessageNotContaining("\n");
    assertThatThrownBy(() -> render("<#if>", false))
        .hasMessageContaining("line 1")
        .hasMessageNotContaining("\n");
  }

  @Test
  public void onlyAPayloadInAHeaderIsLimitedToFourKilobytes() throws IOException {
    assertThat(render("x".repeat(4096), true)).hasSize(4096);
    assertThat(render("x".repeat(4097), false)).hasSize(4097);
    assertThatThrownBy(() -> render("x".repeat(4097), true)).hasMessageContaining("4 KB");
    assertThatThrownBy(() -> render("é".repeat(2000), true)).hasMessageContaining("escaped");
  }

  @Test
  public void pinotReadsAnyTextBackFromTheHeader() throws IOException {
    Map<String, String> custom = Map.of("mc2pinot.payload", "{\"a\": \"é😀\\\"}\r\n\t\u007f");
    String header =
        Push.uri("oss://b/s", "")
            .withCustomMetadata(custom)
            .headers()
            .get("Pinot-SegmentZKMetadataCustomMapModifier");
    assertThat(header).matches("[ -~]+");
    assertThat(new SegmentZKMetadataCustomMapModifier(header).modifyMap(null)).isEqualTo(custom);
  }
}
