package io.pinotext.agent;

import static java.util.stream.Collectors.groupingBy;

import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.ClassFileVersion;
import net.bytebuddy.description.type.TypeDescription;
import net.bytebuddy.dynamic.ClassFileLocator;
import net.bytebuddy.dynamic.DynamicType;
import net.bytebuddy.dynamic.scaffold.MethodGraph;
import net.bytebuddy.dynamic.scaffold.TypeValidation;
import net.bytebuddy.implementation.Implementation;
import net.bytebuddy.pool.TypePool;
import org.jspecify.annotations.Nullable;

/** Applies hooks to Pinot's classes as they load. Any other class costs one map look-up. */
final class Patcher implements ClassFileTransformer {
  private final Map<String, List<Hook>> hooksByTarget;
  private final Consumer<String> onFailure;

  /**
   * @param onFailure told when a class cannot be patched, since the JVM drops what a transformer
   *     throws and would load the class unpatched
   */
  Patcher(List<Hook> hooks, Consumer<String> onFailure) {
    this.hooksByTarget = hooks.stream().collect(groupingBy(Hook::target));
    this.onFailure = onFailure;
  }

  /** Patches each target, throws the result away, and returns the failures. */
  static List<String> rehearse(List<Hook> hooks, ClassLoader loader) throws IOException {
    List<String> failures = new ArrayList<>();
    Patcher patcher = new Patcher(hooks, failures::add);
    for (String target : patcher.targets()) {
      byte[] original = ClassFileLocator.ForClassLoader.of(loader).locate(target).resolve();
      patcher.transform(loader, target.replace('.', '/'), null, null, original);
    }
    return failures;
  }

  Set<String> targets() {
    return hooksByTarget.keySet();
  }

  @Override
  public byte @Nullable [] transform(
      ClassLoader loader,
      @Nullable String internalName,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] original) {
    if (internalName == null || !internalName.startsWith("org/apache/pinot/")) {
      return null;
    }
    String name = internalName.replace('/', '.');
    List<Hook> hooks = hooksByTarget.get(name);
    if (hooks == null) {
      return null;
    }
    try (ClassFileLocator agentJar = ClassFileLocator.ForJarFile.of(AgentJar.file())) {
      // Another agent may have changed the given bytes, and a plugin may bring a copy of
      // pinot-spi-ext whose advice is not relocated, so both come before the class path.
      return patch(
          name,
          hooks,
          new ClassFileLocator.Compound(
              ClassFileLocator.Simple.of(name, original),
              agentJar,
              ClassFileLocator.ForClassLoader.of(loader)));
    } catch (IOException | RuntimeException | LinkageError e) {
      onFailure.accept("cannot apply " + hooks + " to " + name + ": " + e);
      return null;
    }
  }

  private static byte[] patch(String name, List<Hook> hooks, ClassFileLocator files) {
    TypePool pool = TypePool.Default.WithLazyResolution.of(files);
    TypeDescription type = pool.describe(name).resolve();
    ByteBuddy byteBuddy =
        new ByteBuddy(ClassFileVersion.JAVA_V11)
            .with(TypeValidation.DISABLED)
            .with(MethodGraph.Compiler.ForDeclaredMethods.INSTANCE)
            .with(Implementation.Context.Disabled.Factory.INSTANCE);
    // Decorating is much the cheaper, but cannot add members.
    DynamicType.Builder<?> builder =
        hooks.stream().anyMatch(PropertyHook.class::isInstance)
            ? byteBuddy.redefine(type, files)
            : byteBuddy.decorate(type, files);
    for (Hook hook : hooks) {
      builder = hook.apply(builder, type, pool, files);
    }
    return builder.make(pool).getBytes();
  }
}
