package io.pinotext.agent;

import io.pinotext.spi.patch.Feature;
import java.util.List;
import net.bytebuddy.asm.AsmVisitorWrapper;
import net.bytebuddy.dynamic.ClassFileLocator;
import net.bytebuddy.pool.TypePool;

/** One change to one class of Pinot's. Class names have dots. */
abstract class Hook {
  private final Feature feature;
  private final String patchClass;
  private final String target;

  Hook(Feature feature, String patchClass, String target) {
    this.feature = feature;
    this.patchClass = patchClass;
    this.target = target;
  }

  final Feature feature() {
    return feature;
  }

  final String patchClass() {
    return patchClass;
  }

  final String target() {
    return target;
  }

  /** The members that this hook needs and that the target lacks. */
  abstract List<String> missingFrom(ClassShape shape, Pinot pinot, List<Hook> allHooks);

  /** The class file with this hook's members added. All are added before any advice. */
  byte[] addMembers(byte[] classFile) {
    return classFile;
  }

  AsmVisitorWrapper advice(TypePool pool, ClassFileLocator files) {
    return AsmVisitorWrapper.NoOp.INSTANCE;
  }

  @Override
  public final String toString() {
    return patchClass.substring(patchClass.lastIndexOf('.') + 1);
  }
}
