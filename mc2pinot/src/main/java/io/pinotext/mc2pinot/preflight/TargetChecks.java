package io.pinotext.mc2pinot.preflight;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinotext.mc2pinot.controller.PinotTable;
import io.pinotext.mc2pinot.failure.BackfillException;
import io.pinotext.mc2pinot.publish.KeyState;
import io.pinotext.mc2pinot.publish.MergeGuard;
import io.pinotext.mc2pinot.publish.PayloadTemplate;
import io.pinotext.mc2pinot.publish.TableRules;
import io.pinotext.mc2pinot.settings.BuildSettings;
import io.pinotext.mc2pinot.settings.ControllerSettings;
import io.pinotext.mc2pinot.settings.PushSettings;
import io.pinotext.mc2pinot.settings.Setting;
import io.pinotext.mc2pinot.settings.SettingFile;
import io.pinotext.mc2pinot.settings.Settings;
import io.pinotext.mc2pinot.settings.StoreSettings;
import io.pinotext.mc2pinot.stage.RunFolders;
import io.pinotext.mc2pinot.stage.RunId;
import io.pinotext.mc2pinot.stage.SegmentNames;
import io.pinotext.mc2pinot.stage.SharedStore;
import io.pinotext.mc2pinot.storage.Location;
import io.pinotext.mc2pinot.storage.Store;
import java.io.IOException;
import java.util.List;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.utils.JsonUtils;

/** Checks that segments could be staged and published. */
final class TargetChecks {
  /** Stands for the counts and sizes of a load that has yet to be built. */
  private static final long LARGE = 999_999_999_999_999L;

  private final Settings settings;
  private final TableChecks tables;
  private final Once<SharedStore> deepStore;
  private final Once<JsonNode> config;
  private final Once<TableRules> rules = new Once<>(this::readRules);
  private final Once<RunId> run = new Once<>(() -> RunId.create(table().creationTime()));
  private final Once<KeyState> before = new Once<>(() -> KeyState.read(table(), names()));
  private final Once<PayloadTemplate> template = new Once<>(this::readTemplate);

  TargetChecks(Settings settings, TableChecks tables, Resources resources) {
    this.settings = settings;
    this.tables = tables;
    deepStore = new Once<>(() -> resources.open(new StoreSettings(settings).deepStore()));
    config = new Once<>(tables::configOnController);
  }

  void check(Problems problems) {
    problems.check(() -> new ControllerSettings(settings).url());
    problems.check(() -> PushSettings.of(settings));
    problems.check(this::checkWriteAccess);
    if (settings.has(Setting.PAYLOAD_TEMPLATE)) {
      problems.check(this::checkTemplate);
    }
    problems.check(this::checkPermissions);
    problems.check(this::checkCopy);
    problems.check(
        () -> {
          if (!settings.isOn(Setting.ALLOW_NON_ATOMIC)) {
            rules.get().checkAtomic();
          }
        });
    problems.check(this::checkPartitions);
    problems.check(run::get);
    problems.check(
        () -> {
          if (!settings.isOn(Setting.ALLOW_MERGED)) {
            mergeGuard().check(before.get(), List.of());
          }
        });
  }

  Target target() {
    return new Target(
        table(),
        rules.get(),
        run.get(),
        before.get(),
        mergeGuard(),
        deepStore.get(),
        PushSettings.of(settings),
        settings.has(Setting.PAYLOAD_TEMPLATE) ? template.get() : null);
  }

  /** As the controller names the table, which may add a database. */
  SegmentNames names() {
    return new SegmentNames(TableChecks.nameIn(config.get()), new BuildSettings(settings).key());
  }

  private PinotTable table() {
    return tables.controller().table(TableChecks.nameIn(config.get()));
  }

  private TableRules readRules() {
    return new TableRules(parse(config.get()));
  }

  private static TableConfig parse(JsonNode config) {
    try {
      return JsonUtils.jsonNodeToObject(config, TableConfig.class);
    } catch (IOException e) {
      throw BackfillException.settings(
          "Pinot cannot read the table config ("
              + String.valueOf(e.getMessage()).lines().findFirst().orElse("")
              + ").",
          "Correct it.");
    }
  }

  private MergeGuard mergeGuard() {
    RunFolders folders = RunFolders.ofSegments(deepStore.get(), names());
    return new MergeGuard(table(), folders.store(), folders.note("last-load", run.get()));
  }

  /** Writes where the run will, or at the top if the table is unknown. */
  private void checkWriteAccess() {
    Store store = deepStore.get().get();
    Location probe;
    try {
      probe = RunFolders.ofSegments(deepStore.get(), names()).of(run.get()).resolve("check");
    } catch (BackfillException e) {
      probe = deepStore.get().root().resolve("mc2pinot-check-" + RunId.create(""));
    }
    store.write(probe, new byte[0]);
    store.delete(List.of(probe));
  }

  private PayloadTemplate readTemplate() {
    return new PayloadTemplate(
        SettingFile.of(settings, Setting.PAYLOAD_TEMPLATE),
        PushSettings.of(settings).mode() != PushSettings.Mode.URI);
  }

  private void checkTemplate() {
    PayloadTemplate payload = template.get();
    SegmentNames names = names();
    String segment = names.of(RunId.create("")).name(99_999, 99_999);
    payload.render(
        new PayloadTemplate.Variables(
            names.table().toString(), LARGE, LARGE, segment, LARGE, LARGE));
  }

  private void checkPermissions() {
    PinotTable table = table();
    List<String> needed =
        rules.get().isAtomic()
            ? List.of("CREATE", "UPDATE")
            : List.of("CREATE", "UPDATE", "DELETE");
    List<String> missing = needed.stream().filter(access -> !table.permits(access)).toList();
    if (!missing.isEmpty()) {
      throw BackfillException.settings(
          "The controller does not permit "
              + String.join(" or ", missing)
              + " on "
              + table.name()
              + ".",
          "Grant it to the user whose credentials are in " + Setting.HEADERS + ".");
    }
  }

  private void checkCopy() {
    PushSettings push = PushSettings.of(settings);
    if (push.mode() == PushSettings.Mode.METADATA && push.copy()) {
      String own = table().dataDirectoryScheme().orElse(null);
      if (own != null && !push.deepStoreUri().startsWith(own + ":")) {
        throw BackfillException.settings(
            "The controller keeps its segments under %s://, and cannot copy them from %s."
                .formatted(own, push.deepStoreUri()),
            PinotTable.COPY_REMEDY);
      }
    }
  }

  private void checkPartitions() {
    if (!rules.get().isAtomic()) {
      List<String> primaryKey =
          tables.schema().path("primaryKeyColumns").valueStream().map(JsonNode::asText).toList();
      rules.get().checkPartitions(parse(tables.config()), primaryKey, before.get().liveInTable());
    }
  }
}
