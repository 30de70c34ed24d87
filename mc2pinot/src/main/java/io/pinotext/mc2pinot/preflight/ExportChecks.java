package io.pinotext.mc2pinot.preflight;

import io.pinotext.mc2pinot.export.MaxCompute;
import io.pinotext.mc2pinot.export.MaxComputeAccount;
import io.pinotext.mc2pinot.export.Query;
import io.pinotext.mc2pinot.export.Unload;
import io.pinotext.mc2pinot.settings.BuildSettings;
import io.pinotext.mc2pinot.settings.Setting;
import io.pinotext.mc2pinot.settings.Settings;
import io.pinotext.mc2pinot.settings.StoreSettings;
import io.pinotext.mc2pinot.source.MaxComputeExport;
import io.pinotext.mc2pinot.source.Source;
import io.pinotext.mc2pinot.stage.RunFolders;
import io.pinotext.mc2pinot.stage.SegmentNames;
import io.pinotext.mc2pinot.stage.SharedStore;

/** Checks what an export needs, with calls that cost nothing. */
final class ExportChecks {
  private final Settings settings;
  private final Resources resources;
  private final Once<Query> query;
  private final Once<SharedStore> store;
  private final Once<MaxCompute> maxCompute = new Once<>(this::connect);

  ExportChecks(Settings settings, Resources resources) {
    this.settings = settings;
    this.resources = resources;
    query = new Once<>(() -> Query.read(settings.path(Setting.QUERY_FILE)));
    store = new Once<>(() -> resources.open(new StoreSettings(settings).exportStore()));
  }

  void check(Problems problems) {
    problems.check(query::get);
    problems.check(() -> settings.text(Setting.ROLE_ARN));
    problems.check(() -> maxCompute.get().check());
    problems.check(() -> settings.text(Setting.EXPORT_ACCOUNT));
    if (settings.has(Setting.EXPORT_ACCOUNT)) {
      // An empty folder, since the destination may hold millions of other files.
      problems.check(() -> store.get().get().list(store.get().root().resolve("mc2pinot-check")));
    } else {
      problems.check(() -> settings.location(Setting.EXPORT_URI));
    }
  }

  Source source(SegmentNames names) {
    Unload request =
        new Unload(
            query.get(),
            RunFolders.ofExports(store.get(), names).parent(),
            settings.text(Setting.ROLE_ARN),
            new BuildSettings(settings).format());
    return new MaxComputeExport(
        maxCompute.get(),
        account().project(),
        request,
        store.get(),
        settings.duration(Setting.EXPORT_TIMEOUT));
  }

  private MaxComputeAccount account() {
    Setting account = Setting.MAXCOMPUTE_ACCOUNT;
    return MaxComputeAccount.parse(settings.text(account), account.variable());
  }

  private MaxCompute connect() {
    MaxCompute client =
        new MaxCompute(
            account(), settings.duration(Setting.TIMEOUT), settings.number(Setting.RETRIES));
    resources.onStop(client::cancel);
    return client;
  }
}
