package io.pinotext.segment.override;

import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;
import org.apache.pinot.segment.spi.index.DictionaryIndexConfig;
import org.apache.pinot.segment.spi.index.mutable.MutableDictionary;
import org.apache.pinot.segment.spi.index.mutable.provider.MutableIndexContext;
import org.apache.pinot.segment.spi.index.reader.Dictionary;
import org.jspecify.annotations.Nullable;

/**
 * Creates and remembers the dictionaries that only an override brings. Commits and queries ask the
 * segment itself which those are, so they are right even if the table config has changed since.
 */
public final class AddedDictionaries {
  /** The config of such a dictionary, told from an equal one by its identity. */
  static final DictionaryIndexConfig CONFIG = new DictionaryIndexConfig(false, false, false, null);

  private static final Set<Dictionary> ADDED =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

  private AddedDictionaries() {}

  /** The dictionary for a config that an override added, or null for any other config. */
  public static @Nullable MutableDictionary create(
      MutableIndexContext context, DictionaryIndexConfig config) {
    if (config != CONFIG) {
      return null;
    }
    MutableDictionary dictionary = ExactDictionaries.create(context);
    ADDED.add(dictionary);
    return dictionary;
  }

  /** Whether the dictionary's column would be raw without its override. */
  public static boolean contains(@Nullable Dictionary dictionary) {
    return dictionary instanceof MutableDictionary && ADDED.contains(dictionary);
  }
}
