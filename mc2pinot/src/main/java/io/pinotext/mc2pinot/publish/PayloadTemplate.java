package io.pinotext.mc2pinot.publish;

import static java.nio.charset.StandardCharsets.UTF_8;

import freemarker.core.TemplateClassResolver;
import freemarker.template.Configuration;
import freemarker.template.Template;
import freemarker.template.TemplateException;
import freemarker.template.TemplateExceptionHandler;
import io.pinotext.mc2pinot.controller.Push;
import io.pinotext.mc2pinot.settings.SettingFile;
import java.io.IOException;
import java.io.StringWriter;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The user's FreeMarker template, rendered once for each segment. */
public final class PayloadTemplate {
  private static final int MAX_BYTES_IN_HEADER = 4096;

  /** The controller reads 8 KB of headers in all. */
  private static final int MAX_ESCAPED_BYTES_IN_HEADER = 6144;

  private final SettingFile file;
  private final boolean inHeader;
  private final Template template;

  /** What a template can use, under these names. The input figures are those of the whole run. */
  public record Variables(
      String tableName,
      long inputRecordCount,
      long inputRecordSize,
      String segmentName,
      long outputRecordCount,
      long outputRecordSize) {}

  /**
   * @param inHeader whether the payload travels in a header, which limits its size
   */
  public PayloadTemplate(SettingFile file, boolean inHeader) {
    this.file = file;
    this.inHeader = inHeader;
    Configuration configuration = new Configuration(Configuration.VERSION_2_3_33);
    configuration.setLocale(Locale.US);
    configuration.setTimeZone(TimeZone.getTimeZone("UTC"));
    configuration.setNumberFormat("0");
    configuration.setNewBuiltinClassResolver(TemplateClassResolver.ALLOWS_NOTHING_RESOLVER);
    configuration.setTemplateExceptionHandler(TemplateExceptionHandler.RETHROW_HANDLER);
    configuration.setLogTemplateExceptions(false);
    try {
      template = new Template("payload", file.text(), configuration);
    } catch (IOException e) {
      throw file.problem("is not a valid template (" + brief(e.getMessage()) + ")", "Correct it.");
    }
  }

  public String render(Variables variables) {
    StringWriter out = new StringWriter();
    try {
      template.process(
          Map.of(
              "tableName", variables.tableName(),
              "inputRecordCount", variables.inputRecordCount(),
              "inputRecordSize", variables.inputRecordSize(),
              "segmentName", variables.segmentName(),
              "outputRecordCount", variables.outputRecordCount(),
              "outputRecordSize", variables.outputRecordSize()),
          out);
    } catch (TemplateException | IOException e) {
      throw file.problem(
          "cannot be rendered (" + brief(e.getMessage()) + ")",
          "It can use tableName, segmentName, inputRecordCount, inputRecordSize, outputRecordCount"
              + " and outputRecordSize.");
    }
    String payload = out.toString();
    if (inHeader
        && (payload.getBytes(UTF_8).length > MAX_BYTES_IN_HEADER
            || Push.asHeader(payload).length() > MAX_ESCAPED_BYTES_IN_HEADER)) {
      throw file.problem(
          "gives a payload of more than 4 KB (or 6 KB once escaped), too long for a header",
          "Shorten it, or push by URI, where it is the request's body.");
    }
    return payload;
  }

  /** FreeMarker follows the cause with tips and a trace. */
  private static String brief(@Nullable String message) {
    String cause = StringUtils.substringBefore(String.valueOf(message), "\n\n");
    return StringUtils.abbreviate(StringUtils.normalizeSpace(cause), 200);
  }
}
