package io.pinotext.mc2pinot.preflight;

import io.pinotext.mc2pinot.controller.PinotTable;
import io.pinotext.mc2pinot.publish.KeyState;
import io.pinotext.mc2pinot.publish.MergeGuard;
import io.pinotext.mc2pinot.publish.PayloadTemplate;
import io.pinotext.mc2pinot.publish.TableRules;
import io.pinotext.mc2pinot.settings.PushSettings;
import io.pinotext.mc2pinot.stage.RunId;
import io.pinotext.mc2pinot.stage.SharedStore;
import org.jspecify.annotations.Nullable;

/**
 * The table that a run publishes to, and the way there.
 *
 * @param run a new id for a run on this table
 * @param before the key as it was when the run began
 */
public record Target(
    PinotTable table,
    TableRules rules,
    RunId run,
    KeyState before,
    MergeGuard mergeGuard,
    SharedStore deepStore,
    PushSettings push,
    @Nullable PayloadTemplate template) {}
