package io.pinotext.agent;

import io.pinotext.spi.patch.Feature;
import java.util.ArrayList;
import java.util.List;
import net.bytebuddy.asm.Advice;
import net.bytebuddy.asm.AsmVisitorWrapper;
import net.bytebuddy.dynamic.ClassFileLocator;
import net.bytebuddy.pool.TypePool;

/** Advice inlined into a method or constructor. */
final class MethodHook extends Hook {
  private final String signature;
  private final List<String> fields;

  /**
   * @param signature how the name and descriptor of each method to patch begin
   * @param fields the target's fields that the advice binds
   */
  MethodHook(
      Feature feature, String patchClass, String target, String signature, List<String> fields) {
    super(feature, patchClass, target);
    this.signature = signature;
    this.fields = fields;
  }

  @Override
  List<String> missingFrom(ClassShape shape, Pinot pinot, List<Hook> allHooks) {
    List<String> missing = new ArrayList<>();
    if (!shape.hasCodeFor(signature)) {
      missing.add(signature);
    }
    for (String field : fields) {
      if (pinot.hierarchy(shape).stream().noneMatch(type -> type.hasField(field))
          && allHooks.stream().noneMatch(hook -> adds(hook, field))) {
        missing.add(field);
      }
    }
    return missing;
  }

  private boolean adds(Hook hook, String field) {
    return hook instanceof PropertyHook
        && hook.target().equals(target())
        && ((PropertyHook) hook).field().equals(field);
  }

  @Override
  AsmVisitorWrapper advice(TypePool pool, ClassFileLocator files) {
    return Advice.to(pool.describe(patchClass()).resolve(), files)
        .on(
            method ->
                !method.isBridge()
                    && (method.getInternalName() + method.getDescriptor()).startsWith(signature));
  }
}
