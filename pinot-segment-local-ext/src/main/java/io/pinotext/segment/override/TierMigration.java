package io.pinotext.segment.override;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonParseException;
import com.google.gson.Strictness;
import com.google.gson.ToNumberPolicy;
import io.pinotext.spi.override.ConsumingOverride;
import io.pinotext.spi.override.InvalidOverrideException;
import io.pinotext.spi.override.JsonObjects;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Rewrites a table config's {@code consumingOverride}s as {@code tierOverwrites.consuming}. It runs
 * with no Pinot class on the class path, and keeps every key that it has no need to change.
 */
public final class TierMigration {
  private static final Gson GSON =
      new GsonBuilder()
          .setStrictness(Strictness.STRICT)
          .setObjectToNumberStrategy(ToNumberPolicy.LAZILY_PARSED_NUMBER)
          .serializeNulls()
          .disableHtmlEscaping()
          .setPrettyPrinting()
          .create();

  /** The keys under which the controller's tables and tableConfigs endpoints return a config. */
  private static final List<String> WRAPPERS =
      List.of("REALTIME", "OFFLINE", "realtime", "offline");

  private static final String FIELDS = "fieldConfigList";
  private static final String INDEXING = "tableIndexConfig";

  private TierMigration() {}

  /**
   * Takes a table config, bare or as the controller returns it, and gives it back in the same form.
   * Rules that need the schema are left to the controller.
   *
   * @throws IllegalArgumentException if the text is no table config, or an override is malformed
   */
  public static String migrate(String tableConfigJson) {
    Map<String, Object> document;
    try {
      document = JsonObjects.copyOf(GSON.fromJson(tableConfigJson, Object.class));
    } catch (JsonParseException e) {
      throw new IllegalArgumentException("The table config " + describe(e), e);
    }
    if (WRAPPERS.stream().noneMatch(document::containsKey)) {
      return GSON.toJson(migrateTable(document));
    }
    WRAPPERS.forEach(
        key ->
            document.computeIfPresent(
                key, (type, table) -> migrateTable(JsonObjects.copyOf(table))));
    return GSON.toJson(document);
  }

  /** Most of Gson's message is advice for programmers. */
  private static String describe(JsonParseException e) {
    String message = String.valueOf(e.getMessage());
    Matcher position = Pattern.compile(" at line \\d+ column \\d+").matcher(message);
    return (message.contains("Nesting limit") ? "is nested too deeply" : "is not valid JSON")
        + (position.find() ? position.group() : "");
  }

  private static Map<String, Object> migrateTable(Map<String, Object> table) {
    if (!(table.get("tableType") instanceof String) || !(table.get(INDEXING) instanceof Map)) {
      throw new IllegalArgumentException(
          "This is not a table config: expected an object with tableType and tableIndexConfig");
    }
    Object fields = table.get(FIELDS);
    if (fields == null) {
      return table;
    }
    if (!(fields instanceof List) || !((List<?>) fields).stream().allMatch(Map.class::isInstance)) {
      throw new IllegalArgumentException("fieldConfigList must be an array of objects");
    }
    TieredJson indexing = new TieredJson(table.get(INDEXING));
    List<Object> migrated = new ArrayList<>();
    for (Object element : (List<?>) fields) {
      Map<String, Object> json = JsonObjects.copyOf(element);
      String column = String.valueOf(json.get("name"));
      ConsumingOverride override =
          ConsumingOverride.parse(column, json.remove(ConsumingOverride.PROPERTY));
      TieredJson field = new TieredJson(json);
      if (!override.isEmpty()) {
        checkTierIsFree(table, column, field);
        new ColumnMigration(column, field, indexing).write(override);
      }
      migrated.add(field.toMap());
    }
    table.put(FIELDS, migrated);
    table.put(INDEXING, indexing.toMap());
    return table;
  }

  private static void checkTierIsFree(Map<String, Object> table, String column, TieredJson field) {
    if (!"REALTIME".equalsIgnoreCase(String.valueOf(table.get("tableType")))) {
      throw new InvalidOverrideException(
          column,
          "tableType is '"
              + table.get("tableType")
              + "', and only a REALTIME table has consuming segments",
          "set it on the REALTIME table only");
    }
    if (field.hasTier()) {
      throw new InvalidOverrideException(
          column, "the column has " + ConsumingTier.PLACE + " too", "keep one of the two");
    }
    Object tiers = table.get("tierConfigs");
    if (tiers instanceof List
        && ((List<?>) tiers)
            .stream()
                .anyMatch(
                    tier -> ConsumingTier.NAME.equals(JsonObjects.copyOf(tier).get("name")))) {
      throw new InvalidOverrideException(
          column,
          "a storage tier is named 'consuming', so "
              + ConsumingTier.PLACE
              + " would apply to that tier",
          "rename the tier, then migrate");
    }
  }
}
