package io.pinotext.segment.override;

import io.pinotext.spi.patch.Feature;
import io.pinotext.spi.patch.Patch;
import net.bytebuddy.asm.Advice;
import org.apache.pinot.segment.local.segment.index.dictionary.DictionaryIndexType;
import org.apache.pinot.segment.spi.index.DictionaryIndexConfig;
import org.apache.pinot.segment.spi.index.mutable.MutableDictionary;
import org.apache.pinot.segment.spi.index.mutable.provider.MutableIndexContext;
import org.jspecify.annotations.Nullable;

/** Creates the dictionaries that an override adds, and leaves all others to Pinot. */
@Patch(
    feature = Feature.CONSUMING_OVERRIDE,
    type = DictionaryIndexType.class,
    method = "createMutableDictionary",
    parameters = {MutableIndexContext.class, DictionaryIndexConfig.class})
final class AddedDictionaryPatch {
  private AddedDictionaryPatch() {}

  @Advice.OnMethodEnter(skipOn = Advice.OnNonDefaultValue.class)
  static @Nullable MutableDictionary enter(
      @Advice.Argument(0) MutableIndexContext context,
      @Advice.Argument(1) DictionaryIndexConfig config) {
    return AddedDictionaries.create(context, config);
  }

  @Advice.OnMethodExit
  @SuppressWarnings("UnusedVariable") // The assignment sets the return value.
  static void exit(
      @Advice.Enter @Nullable MutableDictionary added,
      @Advice.Return(readOnly = false) MutableDictionary dictionary) {
    if (added != null) {
      dictionary = added;
    }
  }
}
