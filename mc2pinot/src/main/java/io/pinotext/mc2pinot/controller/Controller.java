package io.pinotext.mc2pinot.controller;

import static io.pinotext.mc2pinot.controller.ControllerHttp.escape;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinotext.mc2pinot.controller.ControllerHttp.Call;
import io.pinotext.mc2pinot.failure.BackfillException;
import io.pinotext.mc2pinot.settings.Setting;
import io.pinotext.mc2pinot.storage.Secret;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;

/** A Pinot controller's catalog. */
public final class Controller {
  private final ControllerHttp http;

  public Controller(String url, Map<String, String> headers, Duration timeout, int retries) {
    Map<String, Secret> secrets = new LinkedHashMap<>();
    headers.forEach((name, value) -> secrets.put(name, new Secret(value)));
    this.http = new ControllerHttp(url, secrets, timeout, retries);
  }

  /** The configs of the tables of this name, by type. */
  public JsonNode tableConfigs(String table) {
    return http.find(Call.get("read the config of " + table, "/tables/" + escape(table)))
        .filter(configs -> !configs.isEmpty())
        .orElseThrow(
            () ->
                BackfillException.settings(
                    "The controller has no table " + table + ".",
                    "Check its name and " + Setting.CONTROLLER + ", or create it first."));
  }

  public JsonNode schema(String name) {
    return http.find(Call.get("read the schema " + name, "/schemas/" + escape(name)))
        .orElseThrow(
            () ->
                BackfillException.settings(
                    "The controller has no schema " + name + ".",
                    "Name the right one with " + Setting.SCHEMA_NAME + "."));
  }

  public PinotTable table(TableName name) {
    return new PinotTable(http, name);
  }
}
