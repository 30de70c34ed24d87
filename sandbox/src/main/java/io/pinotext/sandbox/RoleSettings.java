package io.pinotext.sandbox;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What a caller has asked of one role, beyond the sandbox's defaults. */
record RoleSettings(boolean agent, Map<String, String> config, List<String> jvmFlags) {
  static final RoleSettings DEFAULT = new RoleSettings(true, Map.of(), List.of());

  RoleSettings withAgent(boolean enabled) {
    return new RoleSettings(enabled, config, jvmFlags);
  }

  RoleSettings withConfig(String key, String value) {
    Map<String, String> changed = new HashMap<>(config);
    changed.put(key, value);
    return new RoleSettings(agent, changed, jvmFlags);
  }

  RoleSettings withJvmFlags(String... flags) {
    List<String> changed = new ArrayList<>(jvmFlags);
    changed.addAll(List.of(flags));
    return new RoleSettings(agent, config, changed);
  }
}
