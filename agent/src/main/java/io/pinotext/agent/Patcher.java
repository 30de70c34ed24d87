package io.pinotext.agent;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import net.bytebuddy.ClassFileVersion;
import net.bytebuddy.asm.AsmVisitorWrapper;
import net.bytebuddy.description.type.TypeDescription;
import net.bytebuddy.dynamic.ClassFileLocator;
import net.bytebuddy.dynamic.scaffold.TypeInitializer;
import net.bytebuddy.implementation.Implementation;
import net.bytebuddy.implementation.auxiliary.AuxiliaryType;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.pool.TypePool;
import net.bytebuddy.utility.OpenedClassReader;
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
      byte[] extended = original;
      for (Hook hook : hooks) {
        extended = hook.addMembers(extended);
      }
      // Another agent may have changed the given bytes, and a plugin may bring a copy of
      // pinot-spi-ext whose advice is not relocated, so both come before the class path.
      return patch(
          name,
          hooks,
          new ClassFileLocator.Compound(
              ClassFileLocator.Simple.of(name, extended),
              agentJar,
              ClassFileLocator.ForClassLoader.of(loader)));
    } catch (IOException | RuntimeException | LinkageError e) {
      onFailure.accept("cannot apply " + hooks + " to " + name + ": " + e);
      return null;
    }
  }

  /** Without Byte Buddy's builders, which are slow to load. */
  private static byte[] patch(String name, List<Hook> hooks, ClassFileLocator files)
      throws IOException {
    TypePool pool = TypePool.Default.WithLazyResolution.of(files);
    TypeDescription type = pool.describe(name).resolve();
    AsmVisitorWrapper advice =
        new AsmVisitorWrapper.Compound(
            hooks.stream().map(hook -> hook.advice(pool, files)).collect(toList()));
    Implementation.Context context =
        Implementation.Context.Disabled.Factory.INSTANCE.make(
            type,
            new AuxiliaryType.NamingStrategy.Suffixing("unused"),
            TypeInitializer.None.INSTANCE,
            ClassFileVersion.JAVA_V11,
            ClassFileVersion.JAVA_V11,
            Implementation.Context.FrameGeneration.GENERATE);
    int writing = advice.mergeWriter(AsmVisitorWrapper.NO_FLAGS);
    int reading = advice.mergeReader(AsmVisitorWrapper.NO_FLAGS);
    ClassReader reader = OpenedClassReader.of(files.locate(name).resolve(), true);
    ClassWriter writer = new ClassWriter(reader, writing);
    reader.accept(
        advice.wrap(
            type,
            writer,
            context,
            pool,
            type.getDeclaredFields(),
            type.getDeclaredMethods(),
            writing,
            reading),
        reading);
    return writer.toByteArray();
  }
}
