package io.pinotext.agent;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.FieldVisitor;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/**
 * What a class file declares. Class names have slashes. A method is keyed {@code name(I)V} and a
 * field {@code name:I}.
 */
final class ClassShape extends ClassVisitor {
  private final ClassReader file;
  private final Map<String, Integer> access = new HashMap<>();

  ClassShape(ClassReader file) {
    super(Opcodes.ASM9);
    this.file = file;
    file.accept(this, ClassReader.SKIP_CODE | ClassReader.SKIP_DEBUG);
  }

  static String key(String name, String descriptor) {
    return descriptor.startsWith("(") ? name + descriptor : name + ":" + descriptor;
  }

  ClassReader file() {
    return file;
  }

  String name() {
    return file.getClassName();
  }

  boolean isInterface() {
    return (file.getAccess() & Opcodes.ACC_INTERFACE) != 0;
  }

  boolean isAbstract() {
    return (file.getAccess() & Opcodes.ACC_ABSTRACT) != 0;
  }

  List<String> supertypes() {
    List<String> names = new ArrayList<>(List.of(file.getInterfaces()));
    if (file.getSuperName() != null) {
      names.add(file.getSuperName());
    }
    return names;
  }

  boolean hasField(String name) {
    return typeOf(name).isPresent();
  }

  /** A field's descriptor. */
  Optional<String> typeOf(String field) {
    return access.keySet().stream()
        .filter(key -> key.startsWith(field + ":"))
        .map(key -> key.substring(field.length() + 1))
        .findAny();
  }

  boolean hasCodeFor(String keyPrefix) {
    return access.keySet().stream().anyMatch(key -> key.startsWith(keyPrefix) && implementsIt(key));
  }

  boolean offers(String key) {
    return declaresWithout(key, Opcodes.ACC_PRIVATE);
  }

  boolean implementsIt(String key) {
    return declaresWithout(key, Opcodes.ACC_ABSTRACT);
  }

  List<String> abstractMethods() {
    List<String> keys = new ArrayList<>(access.keySet());
    keys.removeIf(this::implementsIt);
    return keys;
  }

  private boolean declaresWithout(String key, int flag) {
    Integer flags = access.get(key);
    return flags != null && (flags & flag) == 0;
  }

  @Override
  public @Nullable FieldVisitor visitField(
      int flags, String name, String descriptor, String signature, Object value) {
    access.put(key(name, descriptor), flags);
    return null;
  }

  @Override
  public @Nullable MethodVisitor visitMethod(
      int flags, String name, String descriptor, String signature, String[] exceptions) {
    access.put(key(name, descriptor), flags);
    return null;
  }
}
