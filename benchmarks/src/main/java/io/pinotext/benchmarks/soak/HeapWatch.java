package io.pinotext.benchmarks.soak;

import io.pinotext.sandbox.Role;
import io.pinotext.sandbox.Sandbox;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Samples the heap after a full collection, in the roles that the soak never restarts. */
final class HeapWatch {
  private static final long MEGABYTE = 1 << 20;

  /** The tables gain segments and columns all the time, and each takes a little heap. */
  private static final long ALLOWED_GROWTH_MEGABYTES = 32;

  private final Sandbox sandbox;
  private final Map<Role, List<Long>> samples = new EnumMap<>(Role.class);

  HeapWatch(Sandbox sandbox) {
    this.sandbox = sandbox;
  }

  void sample() {
    for (Role role : List.of(Role.CONTROLLER, Role.BROKER, Role.SERVER_1)) {
      samples
          .computeIfAbsent(role, unused -> new ArrayList<>())
          .add(sandbox.node(role).heapAfterGc() / MEGABYTE);
    }
  }

  /** Compares the lowest sample of the last quarter with that of the second. The first warms up. */
  void judge(Tally tally) {
    samples.forEach(
        (role, heap) -> {
          long early = lowest(heap, 1);
          long late = lowest(heap, 3);
          System.out.printf("%s heap after GC: %d MB, then %d MB %s%n", role, early, late, heap);
          if (late - early > ALLOWED_GROWTH_MEGABYTES) {
            tally.fault("growing heaps", role.toString());
          }
        });
  }

  private static long lowest(List<Long> heap, int quarter) {
    return heap.stream()
        .skip((long) heap.size() * quarter / 4)
        .limit(Math.max(1, heap.size() / 4))
        .min(Long::compare)
        .orElseThrow();
  }
}
