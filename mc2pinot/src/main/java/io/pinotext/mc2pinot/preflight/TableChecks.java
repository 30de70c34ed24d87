package io.pinotext.mc2pinot.preflight;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinotext.mc2pinot.build.SegmentBuild;
import io.pinotext.mc2pinot.controller.Controller;
import io.pinotext.mc2pinot.controller.TableName;
import io.pinotext.mc2pinot.failure.BackfillException;
import io.pinotext.mc2pinot.settings.BuildSettings;
import io.pinotext.mc2pinot.settings.ControllerSettings;
import io.pinotext.mc2pinot.settings.Setting;
import io.pinotext.mc2pinot.settings.SettingFile;
import io.pinotext.mc2pinot.settings.Settings;
import io.pinotext.mc2pinot.stage.SegmentNames;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.commons.lang3.Strings;
import org.apache.pinot.spi.config.table.TableType;

/** Finds the table's name, config and schema, in files or on the controller. */
final class TableChecks {
  private final Settings settings;
  private final Once<Controller> controller = new Once<>(this::connect);
  private final Once<JsonNode> config = new Once<>(this::readConfig);
  private final Once<JsonNode> schema = new Once<>(this::readSchema);

  TableChecks(Settings settings) {
    this.settings = settings;
  }

  void check(Problems problems) {
    if (settings.has(Setting.CONTROLLER)) {
      problems.check(() -> new ControllerSettings(settings).headers());
    }
    problems.check(this::names);
    problems.check(this::schema);
    problems.check(
        () -> SegmentBuild.check(schema().toString(), config().toString()).forEach(problems::add));
  }

  Controller controller() {
    return controller.get();
  }

  JsonNode config() {
    return config.get();
  }

  JsonNode schema() {
    return schema.get();
  }

  /** The config that the controller goes by, whichever the segments are built with. */
  JsonNode configOnController() {
    return readsFile(Setting.TABLE_CONFIG)
        ? unwrap(controller().tableConfigs(nameIn(config()).toString()))
        : config();
  }

  SegmentNames names() {
    return new SegmentNames(nameIn(config()), new BuildSettings(settings).key());
  }

  private Controller connect() {
    ControllerSettings connection = new ControllerSettings(settings);
    return new Controller(
        connection.url(),
        connection.headers(),
        settings.duration(Setting.TIMEOUT),
        settings.number(Setting.RETRIES));
  }

  /** A table's name overrides a file's variable, as in optimus-mc2pinot, but not its flag. */
  private boolean readsFile(Setting file) {
    return settings.hasFlag(file) || (settings.has(file) && !settings.has(Setting.TABLE));
  }

  private JsonNode readConfig() {
    if (!readsFile(Setting.TABLE_CONFIG)) {
      if (!settings.has(Setting.TABLE)) {
        throw BackfillException.settings(
            "No table is named.",
            "Set %s, or both %s and %s."
                .formatted(Setting.TABLE, Setting.SCHEMA, Setting.TABLE_CONFIG));
      }
      return unwrap(controller().tableConfigs(settings.text(Setting.TABLE)));
    }
    JsonNode inFile = unwrap(SettingFile.of(settings, Setting.TABLE_CONFIG).jsonObject());
    TableName name = nameIn(inFile);
    String wanted = settings.optional(Setting.TABLE).orElse(name.raw());
    if (!wanted.equals(name.raw()) && !wanted.equals(name.toString())) {
      throw BackfillException.settings(
          Setting.TABLE + " is " + wanted + ", but the table config file is that of " + name + ".",
          "Give only one of them, or make them agree.");
    }
    return inFile;
  }

  private JsonNode readSchema() {
    if (readsFile(Setting.SCHEMA)) {
      return SettingFile.of(settings, Setting.SCHEMA).jsonObject();
    }
    String table = nameIn(config()).raw();
    if (!settings.has(Setting.CONTROLLER) && !settings.has(Setting.TABLE)) {
      throw BackfillException.settings(
          "No schema is given.", "Set " + Setting.SCHEMA + " or " + Setting.CONTROLLER + ".");
    }
    return controller().schema(settings.optional(Setting.SCHEMA_NAME).orElse(table));
  }

  /** Takes a config out of a controller's reply, where a hybrid table has two. */
  private static JsonNode unwrap(JsonNode json) {
    return Stream.of("OFFLINE", "offline", "REALTIME", "realtime")
        .map(json::path)
        .filter(JsonNode::isObject)
        .findFirst()
        .orElse(json);
  }

  static TableName nameIn(JsonNode config) {
    String name = config.path("tableName").asText("");
    String type = config.path("tableType").asText("").toUpperCase(Locale.ROOT);
    if (!name.matches("[^\\s/\\\\]+")
        || Arrays.stream(TableType.values()).noneMatch(known -> known.name().equals(type))) {
      throw BackfillException.settings(
          "The table config lacks a valid tableName or tableType.",
          "Check that " + Setting.TABLE_CONFIG + " names a table config, and not the schema.");
    }
    return new TableName(Strings.CS.removeEnd(name, "_" + type), TableType.valueOf(type));
  }
}
