package io.pinotext.segment.override;

import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import org.apache.pinot.segment.spi.index.DictionaryIndexConfig;
import org.apache.pinot.segment.spi.index.mutable.MutableDictionary;
import org.apache.pinot.segment.spi.index.mutable.provider.MutableIndexContext;
import org.apache.pinot.segment.spi.index.reader.Dictionary;
import org.jspecify.annotations.Nullable;

/**
 * Creates and remembers the dictionaries of the columns that an override enriches. Commits and
 * queries ask the segment itself which those are, so they are right even if the table config has
 * changed since. Each config here is told from an equal one by its identity.
 */
public final class OverriddenDictionaries {
  /** The config of a dictionary that only the override brings. */
  static final DictionaryIndexConfig ADDED = new DictionaryIndexConfig(false, false, false, null);

  /** The config of a column's own dictionary, to which the override adds an inverted index. */
  static final DictionaryIndexConfig INDEXED = new DictionaryIndexConfig(false, false, false, null);

  private static final Map<Dictionary, DictionaryIndexConfig> CREATED =
      Collections.synchronizedMap(new WeakHashMap<>());

  private OverriddenDictionaries() {}

  /** The dictionary for a config that an override set, or null for any other config. */
  public static @Nullable MutableDictionary create(
      MutableIndexContext context, DictionaryIndexConfig config) {
    if (config != ADDED && config != INDEXED) {
      return null;
    }
    // A column's own dictionary is committed, so it stays Pinot's, as on a replica with no agent.
    MutableDictionary dictionary =
        config == ADDED ? ExactDictionaries.create(context) : ExactDictionaries.pinots(context);
    CREATED.put(dictionary, config);
    return dictionary;
  }

  /** Whether an override added this dictionary, or an inverted index over it. */
  public static boolean isEnriched(@Nullable Dictionary dictionary) {
    return configOf(dictionary) != null;
  }

  /** Whether the column would be raw without its override. */
  public static boolean isAdded(@Nullable Dictionary dictionary) {
    return configOf(dictionary) == ADDED;
  }

  private static @Nullable DictionaryIndexConfig configOf(@Nullable Dictionary dictionary) {
    return dictionary instanceof MutableDictionary ? CREATED.get(dictionary) : null;
  }
}
