package io.pinotext.mc2pinot.settings;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import io.pinotext.mc2pinot.failure.BackfillException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.apache.pinot.spi.utils.JsonUtils;

/** A file that a setting names. Messages never quote it, since it may hold a secret. */
public record SettingFile(Setting setting, Path path) {
  private static final String BYTE_ORDER_MARK = "\uFEFF";

  public static SettingFile of(Settings settings, Setting setting) {
    return new SettingFile(setting, settings.path(setting));
  }

  /** The text, the same whichever system saved it. */
  public String text() {
    try {
      String text = Files.readString(path).replace("\r\n", "\n");
      return text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text;
    } catch (CharacterCodingException e) {
      throw problem("is not UTF-8", "Save it as UTF-8.");
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  public JsonNode jsonObject() {
    JsonNode json;
    try {
      json =
          JsonUtils.DEFAULT_READER
              .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
              .readTree(Files.readAllBytes(path));
    } catch (JsonProcessingException e) {
      JsonLocation at = e.getLocation() == null ? JsonLocation.NA : e.getLocation();
      throw problem(
          "is not valid JSON at line " + at.getLineNr() + ", column " + at.getColumnNr(),
          "Correct it there. JSON has no comments or trailing commas, and is saved as UTF-8.");
    } catch (IOException e) {
      throw unreadable(e);
    }
    if (!json.isObject()) {
      throw problem("holds no JSON object", "Write one object in it: {...}.");
    }
    return json;
  }

  public BackfillException problem(String what, String remedy) {
    return BackfillException.settings(
        "The file " + path + " of " + setting + " " + what + ".", remedy);
  }

  private BackfillException unreadable(IOException e) {
    return problem(
        e instanceof NoSuchFileException ? "does not exist" : "cannot be read (" + e + ")",
        "Check the path and its permissions.");
  }
}
