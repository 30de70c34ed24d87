package io.pinotext.mc2pinot.json;

import static io.pinotext.mc2pinot.build.Workshop.quoted;
import static io.pinotext.mc2pinot.build.Workshop.schema;
import static io.pinotext.mc2pinot.input.InputFormat.JSON;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinotext.mc2pinot.build.Workshop;
import io.pinotext.mc2pinot.build.WorkshopTest;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

public class JsonLinesTest extends WorkshopTest {
  private static final String SCHEMA = schema("a:INT", "b:STRING");
  private static final String FIRST = quoted("{'a':1,'b':'é\\n'}\n");
  private static final String SECOND = quoted("{'b':'x','unused':{'a':[9]},'a':'2'}\n");

  @DataProvider
  public Object[][] savedForms() throws IOException {
    String clean = FIRST + SECOND;
    return new Object[][] {
      {clean.trim().getBytes(UTF_8)},
      {("\uFEFF" + clean.replace("\n", "\r\n\r\n")).getBytes(UTF_8)},
      {clean.replace(",", ",\n  ").getBytes(UTF_8)},
      {("\uFEFF" + clean).getBytes(StandardCharsets.UTF_16LE)},
      {gzip("\uFEFF" + FIRST, SECOND)}
    };
  }

  @Test(dataProvider = "savedForms")
  public void everySavedFormGivesTheSameRows(byte[] content) throws Exception {
    assertThat(build(content).rows("a", "b")).containsExactly(List.of(1, "é\n"), List.of(2, "x"));
  }

  @Test
  public void damageIsNamed() throws Exception {
    assertRefused(build((FIRST + "{\"a\":").getBytes(UTF_8)), "row 2", "truncated");
    assertRefused(build(("[" + FIRST + "]").getBytes(UTF_8)), "row 1", "one object on each line");
    byte[] members = gzip(FIRST, SECOND);
    assertRefused(build(Arrays.copyOf(members, members.length - 3)), "truncated");
    members[gzip(FIRST).length] ^= 1;
    assertRefused(build(members), "corrupt");
  }

  @Test
  public void rowNumbersCountFromTheStartOfASplitFile() throws Exception {
    byte[] content = (FIRST.repeat(9000) + quoted("{'a':'x'}\n") + FIRST).getBytes(UTF_8);
    assertRefused(build(content).options(Workshop.segments(3)), "row 9001, column 'a'");
  }

  private Workshop.Build build(byte[] content) throws IOException {
    return shop.build(JSON, SCHEMA, Files.write(shop.newPath(), content));
  }

  private static byte[] gzip(String... members) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    for (String member : members) {
      try (OutputStream out = new GZIPOutputStream(bytes)) {
        out.write(member.getBytes(UTF_8));
      }
    }
    return bytes.toByteArray();
  }
}
