package io.pinotext.mc2pinot.storage;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.pinotext.mc2pinot.failure.BackfillException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The JSON of a service account. Field names match in any case, with or without underscores. No
 * message or cause from here quotes the JSON.
 */
public final class AccountJson {
  private static final ObjectMapper JSON =
      new ObjectMapper()
          .enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  private final Map<String, String> fields = new TreeMap<>();
  private final String setting;

  /** Reads the value of the variable named {@code setting}. */
  public AccountJson(String json, String setting) {
    this.setting = setting;
    JsonNode object;
    try {
      object = JSON.readTree(json.replaceFirst("^\uFEFF", ""));
    } catch (JsonProcessingException e) {
      throw notAnObject(
          e.getLocation() == null ? "" : " (at character " + e.getLocation().getCharOffset() + ")");
    }
    if (!object.isObject()) {
      throw notAnObject("");
    }
    for (Map.Entry<String, JsonNode> field : object.properties()) {
      JsonNode value = field.getValue();
      if (!value.isNull() && !value.asText().isBlank()) {
        fields.put(canonical(field.getKey()), value.asText().strip());
      }
    }
  }

  private BackfillException notAnObject(String where) {
    return BackfillException.settings(
        setting + " is not a valid JSON object" + where + ".",
        "Set it to the JSON itself, not a file's name, in single quotes in a shell.");
  }

  private static String canonical(String name) {
    return name.strip().replace("_", "").toLowerCase(Locale.ROOT);
  }

  /** Fails, naming them all, if any of these fields is missing or blank. */
  public AccountJson require(String... names) {
    List<String> missing = Arrays.stream(names).filter(name -> find(name) == null).toList();
    if (!missing.isEmpty()) {
      throw BackfillException.settings(
          setting + " lacks " + String.join(", ", missing) + ".",
          "Give it the fields " + String.join(", ", names) + ".");
    }
    return this;
  }

  /** Lets {@code alias} stand for the field {@code name}. */
  AccountJson alias(String name, String alias) {
    fields.computeIfAbsent(canonical(name), absent -> find(alias));
    return this;
  }

  public String get(String name) {
    return Objects.requireNonNull(require(name).find(name));
  }

  public @Nullable String find(String name) {
    return fields.get(canonical(name));
  }

  /** The STS token, under either of its names. */
  public @Nullable String securityToken() {
    return alias("security_token", "session_token").find("security_token");
  }

  /** The value of an optional field that takes one of a few words, in lower case. */
  String choice(String name, String otherwise, String... allowed) {
    String value = Objects.requireNonNullElse(find(name), otherwise).toLowerCase(Locale.ROOT);
    if (!List.of(allowed).contains(value)) {
      throw invalid(name, "Use " + String.join(" or ", allowed) + ".");
    }
    return value;
  }

  /** A URL without a final slash. One that names no scheme gets HTTPS. */
  public URI url(String name) {
    String text = get(name).replaceFirst("(?<!/)/+$", "");
    String remedy = "Use a host name, or an http:// or https:// URL.";
    try {
      URI url = new URI(text.contains("://") ? text : "https://" + text);
      if (url.getHost() == null
          || url.getUserInfo() != null
          || !url.getScheme().matches("https?")) {
        throw invalid(name, remedy);
      }
      return url;
    } catch (URISyntaxException e) {
      throw invalid(name, remedy);
    }
  }

  BackfillException invalid(String name, String remedy) {
    return BackfillException.settings("The " + name + " in " + setting + " is not valid.", remedy);
  }
}
