package io.pinotext.segment.override;

import io.pinotext.spi.override.JsonObjects;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A config's JSON as its consuming tier sees it: reads fall through, and writes go to the tier. */
final class TieredJson {
  private final Map<String, Object> base;
  private final Map<String, Object> tiers;
  private final Map<String, @Nullable Object> tier;

  TieredJson(@Nullable Object json) {
    base = JsonObjects.copyOf(json);
    tiers = JsonObjects.copyOf(base.get(ConsumingTier.OVERWRITES));
    tier = new LinkedHashMap<>(JsonObjects.copyOf(tiers.get(ConsumingTier.NAME)));
  }

  boolean hasTier() {
    return !tier.isEmpty();
  }

  @Nullable Object get(String key) {
    return tier.getOrDefault(key, base.get(key));
  }

  /** Gives the key this value while consuming, unless it has it already. */
  void set(String key, @Nullable Object value) {
    if (!Objects.equals(get(key), value)) {
      tier.put(key, value);
    }
  }

  /** Whether the array or object at this key has the element or key. */
  boolean lists(String key, String element) {
    Object value = get(key);
    return value instanceof List
        ? ((List<?>) value).contains(element)
        : JsonObjects.copyOf(value).containsKey(element);
  }

  /** Takes an element out of the array, or a key out of the object, at this key. */
  void unlist(String key, String element) {
    Object value = get(key);
    if (value instanceof List) {
      List<Object> rest = new ArrayList<>((List<?>) value);
      rest.removeIf(element::equals);
      set(key, rest);
    } else if (value instanceof Map) {
      Map<String, Object> rest = JsonObjects.copyOf(value);
      rest.remove(element);
      set(key, rest);
    }
  }

  Map<String, Object> toMap() {
    if (hasTier()) {
      tiers.put(ConsumingTier.NAME, tier);
      base.put(ConsumingTier.OVERWRITES, tiers);
    }
    return base;
  }
}
