package io.pinotext.mc2pinot.publish;

import io.pinotext.mc2pinot.controller.PinotTable;
import java.util.Set;
import java.util.TreeSet;

/**
 * Hides the segments of a reverted entry that may still be on their way to the controller.
 *
 * <p>Pinot cannot refuse a late push, and its next retention run drops a reverted entry whose
 * segments are gone, after which such a push would show. An entry that stays open lasts a day, and
 * then Pinot deletes it with whatever has arrived. It replaces nothing and locks no key.
 */
final class Quarantine {
  private Quarantine() {}

  /** Never takes another entry over, so it cannot hide what one has published or will publish. */
  static void impose(PinotTable table, Set<String> segments) {
    if (segments.isEmpty()) {
      return;
    }
    table.retrying(
        () -> {
          Set<String> exposed = new TreeSet<>(segments);
          table.lineage().stream()
              .filter(entry -> !entry.isReverted())
              .forEach(entry -> exposed.removeAll(entry.to()));
          exposed.removeAll(table.liveSegments());
          if (!exposed.isEmpty()) {
            table.tryStartReplace(Set.of(), exposed, false);
          }
          return exposed;
        });
  }
}
